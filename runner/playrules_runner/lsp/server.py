"""Speaks the Language Server Protocol on behalf of `playrules.Workspace`."""

import asyncio
import os
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

import playrules
from playrules._decoding import decode
from playrules_runner.lsp.positions import line_of, to_column, to_units

_PAUSE_SECONDS = 0.25
_KINDS = {
    "local": lsp.CompletionItemKind.Variable,
    "variable": lsp.CompletionItemKind.Variable,
    "zone": lsp.CompletionItemKind.Variable,
    "built-in name": lsp.CompletionItemKind.Constant,
    "option": lsp.CompletionItemKind.Constant,
    "field": lsp.CompletionItemKind.Field,
    "attribute": lsp.CompletionItemKind.Field,
    "function": lsp.CompletionItemKind.Function,
    "definition": lsp.CompletionItemKind.Function,
    "routine": lsp.CompletionItemKind.Method,
    "phase": lsp.CompletionItemKind.Module,
    "record": lsp.CompletionItemKind.Struct,
    "step": lsp.CompletionItemKind.Keyword,
    "game": lsp.CompletionItemKind.File,
}


class _Documents:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._paths: dict[str, str] = {}  # of the open documents, by URI
        self._texts: dict[str, str] = {}
        self._found: dict[str, list[playrules.Diagnostic]] = {}  # by the document whose check found them
        self._published: set[str] = set()
        self._checking: asyncio.Task[None] | None = None

    def opened(self, uri: str, text: str) -> None:
        path = to_fs_path(uri) if uri.startswith("file:") else None
        # An untitled buffer stands in the project's folder, so that it can extend the files there.
        folder = self._server.workspace.root_path or "."
        self._paths[uri] = os.path.realpath(path or os.path.join(folder, quote(uri, safe="")[-200:]))
        self.edited(uri, text)

    def edited(self, uri: str, text: str) -> None:
        self._texts[uri] = text
        self.changed(uri)

    def closed(self, uri: str) -> None:
        self._paths.pop(uri, None)
        self._texts.pop(uri, None)
        self._found.pop(uri, None)
        self.changed(uri)

    def changed(self, uri: str) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.ensure_future(self._check_all(uri))

    async def _check_all(self, first: str) -> None:
        """Any open file may extend the one that changed."""
        await asyncio.sleep(_PAUSE_SECONDS)
        for uri in sorted(self._paths, key=lambda other: other != first):
            self._found[uri] = self._workspace().diagnostics(self._paths[uri])
            await asyncio.sleep(0.001)  # Lets a request, or a newer change, in between files.
        self._publish()

    def _publish(self) -> None:
        by_uri: dict[str, dict[object, lsp.Diagnostic]] = {uri: {} for uri in self._published}
        for each in (each for found in self._found.values() for each in found):
            uri = self._uri(each.file)
            by_uri.setdefault(uri, {})[each.line, each.column, each.message] = lsp.Diagnostic(
                range=self._range(uri, each.line, each.column, each.length, each.source_line),
                message="\n".join([each.message, *each.notes]),
                severity=lsp.DiagnosticSeverity[each.severity.title()],
                code=each.code,
                source="playrules",
            )
        self._published = {uri for uri, found in by_uri.items() if found}
        for uri, found in by_uri.items():
            self._server.text_document_publish_diagnostics(
                lsp.PublishDiagnosticsParams(uri=uri, diagnostics=list(found.values()))
            )

    def completion(self, uri: str, position: lsp.Position) -> list[lsp.CompletionItem]:
        found = self._workspace().completions(*self._place(uri, position)) if uri in self._paths else []
        return [
            lsp.CompletionItem(
                label=each.name,
                kind=_KINDS.get(each.kind, lsp.CompletionItemKind.EnumMember),
                detail=each.detail or None,
                documentation=_markup(each.about) if each.about else None,
                sort_text=f"{rank:05}",
            )
            for rank, each in enumerate(found)
        ]

    def hover(self, uri: str, position: lsp.Position) -> lsp.Hover | None:
        found = self._workspace().meanings(*self._place(uri, position)) if uri in self._paths else []
        text = "\n\n".join(f"`{each.detail}` ({each.kind})\n\n{each.about}".strip() for each in found)
        return lsp.Hover(contents=_markup(text)) if text else None

    def definition(self, uri: str, position: lsp.Position) -> list[lsp.Location]:
        found = self._workspace().meanings(*self._place(uri, position)) if uri in self._paths else []
        places = [(self._uri(each.file), each) for each in found if each.file]
        return [lsp.Location(uri=at, range=self._range(at, each.line, each.column, 0)) for at, each in places]

    def _workspace(self) -> playrules.Workspace:
        return playrules.Workspace({path: self._texts[uri] for uri, path in self._paths.items()})

    def _uri(self, file: str) -> str:
        """An open file keeps the client's own spelling of its URI."""
        real = os.path.realpath(file)
        return next((uri for uri, path in self._paths.items() if path == real), Path(real).as_uri())

    @property
    def _encoding(self) -> str:
        agreed = self._server.workspace.position_encoding or "utf-16"
        return str(getattr(agreed, "value", agreed))

    def _place(self, uri: str, position: lsp.Position) -> tuple[str, int, int]:
        column = to_column(line_of(self._texts[uri], position.line), position.character, self._encoding)
        return self._paths[uri], position.line + 1, column

    def _range(self, uri: str, line: int, column: int, length: int, text: str = "") -> lsp.Range:
        if uri in self._paths:
            text = line_of(self._texts[uri], line - 1)
        elif not text:
            saved, _ = decode(Path(to_fs_path(uri) or "").read_bytes())
            text = line_of(saved.removeprefix("\ufeff"), line - 1)
        start, end = (to_units(text, each, self._encoding) for each in (column, column + length))
        return lsp.Range(lsp.Position(line - 1, start), lsp.Position(line - 1, end))


def _markup(text: str) -> lsp.MarkupContent:
    """As Markdown, a rule file's words could make the editor fetch an image or disguise a link."""
    kind = lsp.MarkupKind.PlainText if "[" in text or "<" in text else lsp.MarkupKind.Markdown
    return lsp.MarkupContent(kind=kind, value=text)


def serve() -> None:
    server = LanguageServer("playrules", "1", text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
    connection = _Documents(server)

    @server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        connection.opened(params.text_document.uri, params.text_document.text)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        for change in params.content_changes:
            connection.edited(params.text_document.uri, change.text)

    @server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: lsp.DidSaveTextDocumentParams) -> None:
        connection.changed(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        connection.closed(params.text_document.uri)

    @server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
    def completion(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        return connection.completion(params.text_document.uri, params.position)

    @server.feature(lsp.TEXT_DOCUMENT_HOVER)
    def hover(params: lsp.HoverParams) -> lsp.Hover | None:
        return connection.hover(params.text_document.uri, params.position)

    @server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
    def definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
        return connection.definition(params.text_document.uri, params.position)

    server.start_io()
