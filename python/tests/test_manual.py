import doctest
import re

from support import PROJECT

import octello


def test_the_examples_in_the_manual_run() -> None:
    examples = re.findall(r"```python\n(.*?)```", (PROJECT / "docs/python.md").read_text("utf-8"), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})  # noqa: S102


def test_the_example_in_the_docstring_runs() -> None:
    results = doctest.testmod(octello)
    assert results.attempted and not results.failed


def test_every_public_name_has_a_docstring() -> None:
    for item in (getattr(octello, name) for name in octello.__all__):
        members = [member for name, member in vars(item).items() if name[0] != "_"] if isinstance(item, type) else []
        assert all(it.__doc__ for it in [item, *members] if it is not None), item
