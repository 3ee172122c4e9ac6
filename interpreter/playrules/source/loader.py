"""Merges a game's parents, parts and packs into one tree."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from playrules import _limits as limits
from playrules._errors import (
    Diagnostic,
    RuleError,
    SetupError,
    did_you_mean,
    valid_choices,
)
from playrules._spans import Source, Span, start_of
from playrules.source import validation
from playrules.source.card_lists import groups as lists
from playrules.source.card_lists.columns import tidied
from playrules.source.card_lists.files import may_be_shown, read_sheet
from playrules.source.card_lists.sheet import Sheet
from playrules.source.conflicts import Level, conflicts
from playrules.source.finding import (
    SUFFIXES,
    GamePath,
    Unsaved,
    bundled_folder,
    bundled_name,
    bundled_parents,
    find_game,
    may_read,
    recognise,
    text_of,
)
from playrules.source.inheritance import WORD, Inheritance
from playrules.source.merge import Merger, Replacement
from playrules.source.reader import read_file, read_text
from playrules.source.recognition import Verdict, top_entries
from playrules.source.tree import Mapping, Node, Scalar, is_empty
from playrules.source.writer import to_yaml

_ASSEMBLY_KEYS = ("extends", "include", "packs", "pack_for", "part_of", "kit")
_OWN_KEYS = ("name", "about", "source")


@dataclass(frozen=True)
class Rules:
    """A whole game as one tree."""

    tree: Mapping
    packs: tuple[str, ...] = ()
    available_packs: tuple[str, ...] = ()
    piece: str | None = None  # the part or pack that was named, if it was not the game's own file
    root: str = ""  # the game's own file
    own_files: frozenset[str] = frozenset()  # that file with its parts and packs, but not its parents
    warnings: tuple[Diagnostic, ...] = ()
    default_packs: tuple[str, ...] = ()
    replaced: tuple[Replacement, ...] = ()
    sources: tuple[Source, ...] = ()
    is_kit: bool = False  # it is only for other files to extend

    @cached_property
    def text(self) -> str:
        return to_yaml(self.tree)


@dataclass(frozen=True)
class _File:
    path: Path | None
    tree: Mapping


# Each file that a game is made from, parents first, with the places here of all that it builds on.
_Ancestry = dict[_File, frozenset[int]]
# By name, each pack's path and the game's file that it lies beside.
_Homes = dict[str, tuple[Path, _File]]
# By name, each pack that is on, and the file that it is merged after.
_Chosen = dict[str, tuple[_File, _File]]


def load_rules(
    game: GamePath, packs: Iterable[str] = (), without: Iterable[str] = (), unsaved: Unsaved | None = None
) -> Rules:
    loader = _Loader({} if unsaved is None else unsaved)
    added, left_out = ([names] if isinstance(names, str) else list(names) for names in (packs, without))
    return loader.assemble(loader.open(loader.find(game)), added, left_out)


def game_files(game: str | os.PathLike[str], unsaved: Unsaved) -> list[Path]:
    """This file, then every other that its game may merge. A faulty one is listed, but not its links."""
    loader = _Loader(unsaved)
    found = [loader.find(game).resolve()]
    for path in found:
        for linked in loader.links(path):
            if linked.resolve() not in found:
                found.append(linked.resolve())
    return found


def open_rules(game: GamePath, unsaved: Unsaved) -> tuple[Path, Mapping, set[Path]]:
    """A file's path, its own tree, and the files of the game that it extends or is a pack for."""
    loader = _Loader(unsaved)
    file = loader.open(path := loader.find(game))
    links = file.tree.scalars("extends") + file.tree.scalars("pack_for")
    inherited = {each for link in links for each in game_files(loader.target(file, link), unsaved)}
    return path, file.tree, inherited - {path.resolve()}


def card_list_references(game: GamePath, unsaved: Unsaved) -> dict[Path, Scalar]:
    """Where each of a game's card lists is named."""
    loader, found = _Loader(unsaved), dict[Path, Scalar]()
    for path in game_files(game, unsaved):
        if path not in found:
            found = {each.resolve(): reference for each, reference in loader.card_lists(path)} | found
    return found


def linked_files(game: GamePath, key: str) -> list[Path]:
    """The files that it names under a key such as `extends`."""
    loader = _Loader({})
    file = loader.open(loader.find(game))
    return [loader.target(file, link) for link in file.tree.scalars(key)]


def rules_from_text(text: str, name: str, *, standalone: bool = False) -> Rules:
    """With `standalone`, as for a saved game, the text may name no other file."""
    loader = _Loader({})
    file = _File(None, _checked_top(read_text(text, name)))
    for key in _ASSEMBLY_KEYS if standalone else ():
        if key in file.tree:
            raise file.tree.key(key).at.error("unknown-key", f"Resolved rules cannot use `{key}`.")
    for reference in lists.references(file.tree) if standalone else ():
        raise reference.at.error("unreadable-file", "Resolved rules cannot name a card list.")
    return loader.assemble(file, [], [])


def _checked_top(node: Node) -> Mapping:
    if not isinstance(node, Mapping) or not node.entries.keys() & validation.top_level_keys():
        message = "This is not a rule file: it has no `name`, `players`, `phases` or `extends`."
        if is_empty(node):
            message = (
                "This file is empty, or holds only comments. `playrules new` writes a game to start from."
            )
        raise start_of(node.at.source.name).error("not-a-rule-file", message)
    version = node.scalar("format")
    if version and (version.as_int or 0) > limits.FORMAT:
        message = f"This file is in format {version.text}, and this playrules reads up to format"
        raise version.at.error("newer-format", f"{message} {limits.FORMAT}. Upgrade playrules.")
    validation.validate_keys(node, _ASSEMBLY_KEYS)
    if (deck := node.scalar("deck")) and deck.text == "standard":
        # Spelt out, so that a variant can add to it.
        spelt = Mapping(deck.at, {key: (Scalar(deck.at, key), deck) for key in ("ranks", "suits")}, flow=True)
        node.entries["deck"] = (node.key("deck"), spelt)
    return node


class _Loader:
    def __init__(self, unsaved: Unsaved) -> None:
        self._unsaved = unsaved
        self._sources: list[Source] = []
        self._merger, self._inheritance = Merger(), Inheritance()
        self._groups = lists.Groups()
        self._lists: set[Path] = set()  # among the links found so far
        self._laid: list[Mapping] = []
        self._merged: dict[Path, str] = {}
        self._reads = 0

    def find(self, game: str | os.PathLike[str]) -> Path:
        return Path(game) if self._unsaved and Path(game).resolve() in self._unsaved else find_game(game)

    def links(self, path: Path) -> Iterator[Path]:
        if path in self._lists:
            return
        with suppress(RuleError):
            file = self.open(path)
            for key in ("part_of", "pack_for", "include", "extends"):
                for reference in file.tree.scalars(key):
                    with suppress(RuleError):
                        yield self.target(file, reference)
            for linked, _ in self._lists_of(file):
                if linked.resolve() in self._unsaved or may_be_shown(linked):
                    self._lists.add(linked.resolve())
                    yield linked
        yield from self._packs_beside(path)

    def card_lists(self, path: Path) -> Iterator[tuple[Path, Scalar]]:
        with suppress(RuleError):
            yield from self._lists_of(self.open(path))

    def _lists_of(self, file: _File) -> Iterator[tuple[Path, Scalar]]:
        for reference in lists.references(file.tree):
            with suppress(RuleError):
                yield self._card_list(file, reference)[0], reference

    def open(self, path: Path) -> _File:
        if not may_read(path, self._unsaved):
            raise start_of(str(path)).error("unreadable-file", "This is not one of the open files.")
        text = self._unsaved.get(path.resolve()) if self._unsaved else None
        try:
            node = read_file(path, str(path)) if text is None else read_text(text, str(path))
            return _File(path, _checked_top(node))
        except RuleError:
            if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
                raise
        message = f"A card list is not a game. Name it in a rule file: `deck: {{cards: {path.name}}}`."
        raise start_of(str(path)).error("not-a-rule-file", message)

    def assemble(self, file: _File, added: list[str], without: list[str]) -> Rules:
        """Each pack is merged straight after the game that it is for, so a variant can change it."""
        named = file
        file, own_pack = self._whole_of(file)
        ancestry: _Ancestry = {}
        self._trace(file, ancestry, [])
        chain = list(ancestry)
        homes = {path.stem: (path, level) for level in chain for path in self._packs_beside(level.path)}
        usual = tuple(dict.fromkeys(_pack_named(default, homes) for default in _default_packs(ancestry)))
        left_out = [self._find_pack(name, homes, chain[-1])[0] for name in without]
        chosen: _Chosen = {}
        for name in (*usual, *added, *own_pack):
            self._choose_pack(self._find_pack(name, homes, chain[-1]), homes, left_out, chosen)

        tree = Mapping(file.tree.at)
        inherited: set[str] = set()
        levels: list[Level] = []
        for level, ancestors in ancestry.items():
            inherited = set(self._merged.values())
            tree = self._lay(tree.without(["tests"]), level, adding=False)
            link = level.tree.key("extends") if "extends" in level.tree else None
            levels.append(Level(self._laid, ancestors, link))
            self._laid = []
            for pack, home in chosen.values():
                if home is level:
                    tree = self._lay(tree, pack, adding=True)
            self._laid = []
        if errors := conflicts(levels) or self._merger.diagnostics:
            raise RuleError(*errors)
        tree, left_out_cells = tidied(tree, self._groups)
        is_kit = file.tree.flag("kit")
        validation.validate(tree, is_whole=not is_kit)
        piece = None
        if file is not named and named.path:
            piece = self._merged.get(named.path.resolve())
            if piece is None:
                message = "The file named by `part_of` does not `include` this one."
                raise named.tree.at.error("unused-part", message)
        root = file.tree.at.source.name
        own = frozenset({root, *self._merged.values()} - inherited)
        # A variant's list repeats much of its parent's, as it should.
        sheets = {source.name for source in self._sources if isinstance(source, Sheet)}
        found = [each for each in self._merger.warnings if each.file not in sheets]
        warnings = tuple(
            each for each in (*found, *self._groups.warnings, *left_out_cells) if each.file in own
        )
        replaced, sources = tuple(self._merger.replaced), tuple(self._sources)
        return Rules(
            tree, tuple(chosen), tuple(homes), piece, root, own, warnings, usual, replaced, sources, is_kit
        )

    def _find_pack(self, name: str, homes: _Homes, otherwise: _File) -> tuple[str, Path, _File]:
        """A pack's name, its path, and the file that it is merged after."""
        if name not in homes and name.lower().endswith(SUFFIXES) and self._exists(Path(name)):
            same = (pack for pack, (path, _) in homes.items() if path.resolve() == Path(name).resolve())
            if (name := next(same, name)) not in homes:
                return name, Path(name), otherwise
        if name not in homes:
            raise SetupError(f"This game has no pack `{name}`.{valid_choices(name, homes)}")
        return name, *homes[name]

    def _choose_pack(
        self, found: tuple[str, Path, _File], homes: _Homes, left_out: list[str], chosen: _Chosen
    ) -> None:
        """Add a pack, after those that it builds on. A cycle of them ends at the limit on files."""
        name, path, home = found
        if name in chosen or name in left_out:
            return
        pack = self._open_pack(path)
        for needed in (_pack_named(each, homes) for each in pack.tree.scalars("packs")):
            if needed in left_out:
                raise SetupError(f"The pack `{name}` builds on `{needed}`. Leave out both, or neither.")
            self._choose_pack((needed, *homes[needed]), homes, left_out, chosen)
        chosen[name] = (pack, home)

    def _exists(self, path: Path) -> bool:
        return may_read(path, self._unsaved) and (os.path.isfile(path) or path.resolve() in self._unsaved)

    def _reads_as_rules(self, path: Path) -> bool:
        return path.resolve() in self._unsaved or recognise(path, self._unsaved) is Verdict.OURS

    def _whole_of(self, file: _File) -> tuple[_File, list[str]]:
        """A part stands for the file that includes it, and a pack for its game with that pack on."""
        while whole := file.tree.scalar("part_of"):
            file = self._follow(file, whole)
        if (game := file.tree.scalar("pack_for")) and file.path:
            return self._follow(file, game), [str(file.path)]
        return file, []

    def _trace(self, file: _File, ancestry: _Ancestry, heirs: list[Path]) -> frozenset[int]:
        """Adds the file after its parents, each once. Returns its place, and those of its ancestors."""
        places: frozenset[int] = frozenset()
        line = [*heirs, *([file.path.resolve()] if file.path else [])]
        parents = file.tree.scalars("extends")
        self._merger.has_several_parents |= len(parents) > 1
        for parent in parents:
            path = self.target(file, parent).resolve()
            if path in line:
                raise parent.at.error("cycle", f"`{parent.text}` leads back to a file that extends it.")
            known = (n for n, each in enumerate(ancestry) if each.path and each.path.resolve() == path)
            if (place := next(known, None)) is None:
                places |= self._trace(self._follow(file, parent), ancestry, line)
            else:
                places |= {place} | list(ancestry.values())[place]
        ancestry[file] = places
        return places | {len(ancestry) - 1}

    def _packs_beside(self, game: Path | None) -> list[Path]:
        """A game's packs are the files that say `pack_for` in the folder named after it."""
        folder = game.with_suffix("") if game else None
        if folder is None or not folder.is_dir():
            return []
        found = (path for path in sorted(folder.iterdir()) if path.suffix in SUFFIXES and path.is_file())
        return [p for p in found if may_read(p, self._unsaved) and "pack_for" in top_entries(text_of(p, {}))]

    def _open_pack(self, path: Path) -> _File:
        if not self._reads_as_rules(path):
            raise start_of(str(path)).error("not-a-rule-file", "A pack needs `pack_for`, naming its game.")
        pack = self.open(path)
        if "pack_for" not in pack.tree:
            raise pack.tree.at.error("missing-key", "A pack needs `pack_for`, naming its game.")
        self._count_read(pack.tree)
        return pack

    def _lay(self, tree: Mapping, file: _File, *, adding: bool) -> Mapping:
        source = file.tree.at.source
        if file.path:
            self._merged[file.path.resolve()] = source.name
        if source.encoding != "utf-8":
            self._merger.warnings.append(_not_utf8(source))
        self._sources.append(source)
        own = file.tree.without(_ASSEMBLY_KEYS + (_OWN_KEYS if adding else ()))
        own = self._groups.expanded(own, lambda reference: self._read_sheet(file, reference))
        self._laid.append(own)
        tree = self._merger.merge(tree, self._inheritance.resolved(tree, own), adding=adding)
        for reference in file.tree.scalars("include"):
            part = self._follow(file, reference)
            if part.path and part.path.resolve() in self._merged:
                raise reference.at.error("cycle", f"`{reference.text}` is already part of this game.")
            tree = self._lay(tree, part, adding=True)
        return tree

    def _card_list(self, file: _File, reference: Scalar) -> tuple[Path, str]:
        name, sheet = lists.file_and_sheet(reference) or ("", "")
        path = self._beside(file, reference, name.replace("\\", "/"))
        if path.resolve().suffix.lower() not in lists.SUFFIXES:
            raise reference.at.error("unreadable-file", f"`{name}` links to what is not a card list.")
        return path, sheet

    def _read_sheet(self, file: _File, reference: Scalar) -> Sheet:
        self._count_read(reference)
        path, title = self._card_list(file, reference)
        sheet = read_sheet(path, title, self._unsaved.get(path.resolve()))
        self._merged[path.resolve()] = sheet.name
        self._sources.append(sheet)
        if not sheet.encoding.startswith("utf"):
            self._groups.warnings.append(_not_utf8(sheet))
        return sheet

    def _beside(self, file: _File, reference: Scalar, name: str) -> Path:
        path = Path(os.path.normpath((file.path.parent if file.path else Path()) / name))
        if not may_read(path, self._unsaved):
            raise reference.at.error("unreadable-file", f"`{name}` is not one of the open files.")
        if not self._exists(path):
            raise reference.at.error("unreadable-file", f"There is no file `{path}`.")
        return path

    def _follow(self, file: _File, reference: Scalar) -> _File:
        self._count_read(reference)
        return self.open(self.target(file, reference))

    def target(self, file: _File, reference: Scalar) -> Path:
        name = reference.text.replace("\\", "/")
        if name.lower().endswith(SUFFIXES):
            path = self._beside(file, reference, name)
            if path.resolve().suffix.lower() not in SUFFIXES:
                raise reference.at.error("not-a-rule-file", f"`{name}` links to what is not a rule file.")
        elif (bundled := bundled_name(name)) in bundled_parents():
            path = bundled_folder() / f"{bundled}.yaml"
        else:
            message = f"`{name}` is neither a bundled game nor a path that ends in `.yaml`."
            raise reference.at.error("unreadable-file", message + did_you_mean(name, bundled_parents()))
        if not self._reads_as_rules(path):
            # It could be any private file, so no diagnostic may quote its lines.
            message = f"`{name}` is not a rule file: its keys are not those of a game or a variant of one."
            raise reference.at.error("not-a-rule-file", f"{message} A part needs `part_of`.")
        return path

    def _count_read(self, reference: Node) -> None:
        self._reads += 1
        if self._reads >= limits.FILES:
            message = f"A game may merge no more than the limit of {limits.FILES} files."
            raise reference.at.error("limit", message)


def _default_packs(ancestry: _Ancestry) -> list[Scalar]:
    """A file's `packs` replaces its parents', unless it inherits them."""
    lists: list[list[Scalar]] = []
    for file, ancestors in ancestry.items():
        parents = ancestors.difference(
            *(above for n, above in enumerate(ancestry.values()) if n in ancestors)
        )
        theirs = list({each.text: each for place in sorted(parents) for each in lists[place]}.values())
        own = (theirs if each.text == WORD and ancestors else [each] for each in file.tree.scalars("packs"))
        lists.append([each for some in own for each in some] if "packs" in file.tree.entries else theirs)
    return lists[-1]


def _pack_named(reference: Scalar, homes: _Homes) -> str:
    if (name := reference.text) not in homes:
        raise reference.at.error("unknown-pack", f"There is no pack `{name}`.{valid_choices(name, homes)}")
    return name


def _not_utf8(source: Source) -> Diagnostic:
    """Points at the first character that may have been misread."""
    start = next((index for index, character in enumerate(source.text) if not character.isascii()), 0)
    message = f"This file is not UTF-8, so it was read as {source.encoding}. Save it as UTF-8."
    return Span(source, start, start + 1).diagnostic("file-encoding", message, "warning")
