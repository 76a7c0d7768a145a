from characters.rules.playing.roller import Roller


class Loaded(Roller):
    """Every d20 and d100 shows the given faces in turn, and every other die its highest."""

    def __init__(self, *faces):
        super().__init__(self)
        self.faces = list(faces)

    def throw(self, label, dice, key=""):
        self.next = (self.faces.pop(0) - 0.5) / dice.sides if dice.sides in (20, 100) else 0.999
        return super().throw(label, dice, key)

    def random(self):
        return self.next
