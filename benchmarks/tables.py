"""Prints figures as a Markdown table, which reads in a terminal and pastes into docs/benchmarks.md."""


class Table:
    def __init__(self, widths: dict[str, int]) -> None:
        """By heading. The first column is text, and the rest are figures."""
        self.widths = [max(width, len(heading)) for heading, width in widths.items()]
        self.row(*widths)
        self.row("---", *["---:"] * (len(widths) - 1))

    def row(self, name: str, *figures: object) -> None:
        cells = [str(figure).rjust(width) for figure, width in zip(figures, self.widths[1:], strict=True)]
        print("|", " | ".join([name.ljust(self.widths[0]), *cells]), "|", flush=True)
