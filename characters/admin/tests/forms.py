"""Posts an admin form as a browser would: with all that the page holds, and the test's changes on top."""

from html.parser import HTMLParser

from django.urls import reverse


class FormValues(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.select, self.textarea = {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "input" and name and kind != "submit" and (kind != "checkbox" or "checked" in attrs):
            self.values.setdefault(name, []).append(attrs.get("value", "on" if kind == "checkbox" else ""))
        elif tag == "select":
            self.select = name
        elif tag == "option" and "selected" in attrs:
            self.values.setdefault(self.select, []).append(attrs["value"])
        elif tag == "textarea":
            self.textarea = name

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea], self.textarea = [data.removeprefix("\n")], None


def address(model, view, *keys):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=keys)


class Editor:
    def __init__(self, client):
        self.client = client

    def save(self, model, existing=None, /, rows=None, **changes):
        """Adds a rule, or changes an existing one. `rows` has new child rows by their inline's prefix."""
        url = address(model, "change", existing) if existing else address(model, "add")
        values = FormValues(self.client.get(url).text).values
        for prefix, added in (rows or {}).items():
            blank = {name: value for name, value in values.items() if name.startswith(f"{prefix}-__prefix__")}
            first = int(values[f"{prefix}-TOTAL_FORMS"][0])
            for number, row in enumerate(added, first):
                values |= {name.replace("__prefix__", str(number)): value for name, value in blank.items()}
                values |= {f"{prefix}-{number}-{name}": value for name, value in row.items()}
            values[f"{prefix}-TOTAL_FORMS"] = first + len(added)
        return self.client.post(url, values | changes)

    def saved(self, *args, **kwargs):
        reply = self.save(*args, **kwargs)
        assert reply.status_code == 302, errors_in(reply)

    def refused(self, *args, **kwargs):
        reply = self.save(*args, **kwargs)
        assert reply.status_code == 200
        return errors_in(reply)

    def confirm(self, model, view, key, /, **values):
        return self.client.post(address(model, view, key), {"post": "yes", **values}, follow=True)


def errors_in(reply):
    """By field name, those of child rows too."""
    forms = [reply.context["adminform"].form]
    forms += [form for inline in reply.context["inline_admin_formsets"] for form in inline.formset.forms]
    return {name: " ".join(errors) for form in forms for name, errors in form.errors.items()}
