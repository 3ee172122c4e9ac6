"""A package, so that the browser closes when these tests are done."""
