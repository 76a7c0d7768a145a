"""Django's templates, with a short cut through their commonest step: reading `a.b` and writing it out.

Django finds an attribute by raising and catching an exception, and passes every value through time zones,
localization and lazy strings. That is half the time of drawing a page. The output here is the same, since
whatever is not a plain case goes on to Django's own code.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from html import escape
from typing import Any

from django.template import Context, Origin, Template, TemplateDoesNotExist, VariableDoesNotExist, base
from django.template.defaulttags import URLNode
from django.template.loaders import base as loaders
from django.template.loaders import cached
from django.templatetags.static import StaticNode
from django.urls import get_script_prefix
from django.utils.safestring import SafeString

_MISSING = object()


@cache
def _has_keys(kind: Any) -> bool:
    return hasattr(kind, "__getitem__") and not issubclass(kind, list | tuple | str)


@cache
def _rest_of(names: tuple[str, ...]) -> base.Variable:
    return base.Variable(".".join(("found", *names)))


class QuickVariable(base.Variable):
    __slots__ = ()
    lookups: tuple[str, ...]

    def resolve(self, context: Any) -> Any:
        names, done = self.lookups, 1
        name = names[0]
        for scope in reversed(context.dicts):
            if name in scope:
                value = scope[name]
                break
        else:
            if hasattr(context, name):
                return super().resolve(context)
            raise VariableDoesNotExist("Failed lookup for key [%s]", (name,))
        try:
            for name in names[1:]:
                if callable(value):
                    break
                kind: Any = type(value)
                if kind is dict:
                    found = value.get(name, _MISSING)
                elif name == "0" and kind is list:
                    found = value[0] if value else _MISSING
                else:
                    found = _MISSING if _has_keys(kind) else getattr(value, name, _MISSING)
                if found is _MISSING:
                    break
                value, done = found, done + 1
            else:
                if not callable(value):
                    return value
        except Exception as error:
            if getattr(error, "silent_variable_failure", False):
                return context.template.engine.string_if_invalid
            raise
        if (value is None or type(value) is dict) and not (name.isdigit() or hasattr(value, name)):
            raise VariableDoesNotExist("Failed lookup for key [%s]", (name,))
        with context.push(found=value):
            return _rest_of(names[done:]).resolve(context)


class QuickVariableNode(base.VariableNode):
    def render(self, context: Context) -> str:
        value = self.filter_expression.resolve(context)
        kind = type(value)
        if kind is SafeString:
            return value  # type: ignore[no-any-return]
        if kind is str and context.autoescape:
            return escape(value)
        if kind is int and context.use_l10n is False:
            return str(value)
        return base.render_value_in_context(value, context)


class FixedAddressNode(base.Node):
    """A `{% static %}` or `{% url %}` without variables. A page's head and masthead have dozens."""

    def __init__(self, node: base.Node) -> None:
        self.node, self.name = node, getattr(node, "asvar", None)
        self.found: dict[str, str] = {}  # by the site's own prefix

    def render(self, context: Context) -> str:
        if (address := self.found.get(prefix := get_script_prefix())) is None:
            written = self.node.render(context)
            address = self.found[prefix] = context[self.name] if self.name else written
        if self.name:
            context[self.name] = address
            return ""
        return address


def _is_fixed_address(node: Any) -> bool:
    if type(node) is StaticNode and not node.varname:
        given: Any = node.path
    elif type(node) is URLNode and not (node.args or node.kwargs):
        given = node.view_name
    else:
        return False
    # The admin's routes depend on which admin site is asking.
    return not (given.is_var or given.filters or given.var.startswith("admin"))


class _Parser(base.Parser):
    def compile_filter(self, token: str) -> base.FilterExpression:
        expression = super().compile_filter(token)
        variable = expression.var
        if isinstance(variable, base.Variable) and variable.lookups and not variable.translate:
            expression.var = QuickVariable(variable.var)
        return expression

    def extend_nodelist(self, nodelist: base.NodeList, node: base.Node, token: base.Token) -> None:
        if type(node) is base.VariableNode:
            node = QuickVariableNode(node.filter_expression)
        elif _is_fixed_address(node):
            node = FixedAddressNode(node)
        if type(node) is not base.TextNode:
            node.render_annotated = node.render  # type: ignore[method-assign]  # it only serves debugging
        super().extend_nodelist(nodelist, node, token)


class QuickTemplate(Template):
    def compile_nodelist(self) -> base.NodeList:
        engine = self.engine
        if engine.debug:  # its error pages need Django's own
            return super().compile_nodelist()
        tokens = base.Lexer(self.source).tokenize()
        return _Parser(tokens, engine.template_libraries, engine.template_builtins, self.origin).parse()


class _QuickLoader(loaders.Loader):
    get_contents: Callable[[Origin], str]

    def get_template(self, template_name: str, skip: list[Origin] | None = None) -> Template:
        for origin in self.get_template_sources(template_name):
            if origin not in (skip or ()):
                with suppress(TemplateDoesNotExist):
                    return QuickTemplate(self.get_contents(origin), origin, template_name, self.engine)
        raise TemplateDoesNotExist(template_name)


class Loader(cached.Loader, _QuickLoader):
    """Django's caching loader, which in this order turns to the quick one for what it does not hold."""
