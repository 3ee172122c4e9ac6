"""The `test` command."""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import typer

import playrules
from playrules_runner.cli import options
from playrules_runner.cli.options import flag
from playrules_runner.common.reporting import render, report

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def test(
    paths: options.Paths,
    coverage: Annotated[bool, typer.Option("--coverage", help="List what no test reached.")] = False,
    junit: Annotated[Path | None, flag("--junit", "FILE", "Write the results as JUnit XML.")] = None,
    named: Annotated[str, flag("-k", "TEXT", "Run only tests with this in their name.")] = "",
    trace: options.Trace = False,
) -> None:
    """Run the tests in rule files."""
    run = playrules.run_tests(*options.rule_files(paths), named=named, trace=options.tracing(trace))
    report(run.errors, sys.stdout)
    failed = [result for result in run.results if not result.passed]
    for result in failed:
        print(f"FAILED {result.name}\n{_failure_text(result)}\n")
    if coverage and run.results:
        print(_coverage_text(run.coverage))
    if junit:
        _write_junit(run, junit)
    if not run.results and not run.errors:
        print("No tests were found.", file=sys.stderr)
    unloaded = ", and some files did not load" if run.errors else ""
    print(f"{len(run.results) - len(failed)} passed, {len(failed)} failed{unloaded}")
    raise typer.Exit(1 if failed or run.errors else 0)


def _failure_text(result: playrules.TestResult) -> str:
    table = ["  The table, with each zone top first:", *(f"    {line}" for line in result.table)]
    return "\n".join([*map(render, result.failures), *(table if result.table else [])])


def _coverage_text(items: list[playrules.Coverable]) -> str:
    if not items:
        return "Nothing to cover: these files have no action, branch, trigger or category of their own."
    missed = [item for item in items if not item.reached]
    lines = [f"{item.file}:{item.line}: no test reached the {item.kind} `{item.name}`" for item in missed]
    every = Counter(item.kind for item in items)
    reached = Counter(item.kind for item in items if item.reached)
    plurals = {"action": "actions", "branch": "branches", "trigger": "triggers", "category": "categories"}
    totals = [f"{reached[kind]} of {every[kind]} {plural}" for kind, plural in plurals.items() if every[kind]]
    return "\n".join([*lines, f"Reached {', '.join(totals)}."])


def _xml_safe(text: str) -> str:
    """XML has no way to write some characters, so they are spelt as in Python."""
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], text)


def _write_junit(run: playrules.TestRun, path: Path) -> None:
    failures, errors = sum(not result.passed for result in run.results), len(run.errors)
    counts = {"tests": str(len(run.results) + errors), "failures": str(failures), "errors": str(errors)}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts, name="playrules")

    def add_case(file: str, name: str, **more: str) -> Element:
        return SubElement(suite, "testcase", {"classname": file, "name": name, "file": file, **more})

    for result in run.results:
        case = add_case(result.file, result.name, line=str(result.line))
        if not result.passed:
            SubElement(case, "failure", message=result.failures[0].message).text = _failure_text(result)
    for error in run.errors:
        case = add_case(error.file, f"loads (line {error.line})")
        SubElement(case, "error", message=error.message).text = render(error)
    for element in root.iter():
        element.attrib = {key: _xml_safe(value) for key, value in element.attrib.items()}
        element.text = element.text and _xml_safe(element.text)
    indent(root)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix.lower() in (".yaml", ".yml"):
            raise OSError(0, "that is the name of a rule file")
        ElementTree(root).write(path, encoding="utf-8", xml_declaration=True)
    except OSError as error:
        raise playrules.SetupError(f"Cannot write {path}: {error.strerror}.") from None
