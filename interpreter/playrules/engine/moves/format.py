"""The text of moves."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from playrules.engine.moves.cache import lasting
from playrules.engine.moves.legal import Menu, Stretch
from playrules.engine.state.core import Choice, Core
from playrules.engine.text.values import face_name, pieces_in, plain
from playrules.program.instructions import Action
from playrules.program.model import Program
from playrules.program.types import Type, Value
from playrules.program.visibility import follows_order, order_seen, sees


class Atom(NamedTuple):
    """One word of a move."""

    type: Type
    value: Value


class Group(NamedTuple):
    """The words of one pick, or of one field of a record."""

    atoms: tuple[Atom, ...]
    is_list: bool = False


def groups_of(choice: Choice | Stretch) -> list[Group]:
    return [group for _, group in groups_by_pick(choice)]


def groups_by_pick(choice: Choice | Stretch) -> list[tuple[str, Group]]:
    """Each with its pick's name, and after a dot its field's."""
    typed = zip(choice.action.picks, choice.values, strict=False)
    return [named for pick, value in typed for named in _groups(pick.name, pick.type, value)]


def _groups(name: str, type_: Type, value: Value) -> Iterator[tuple[str, Group]]:
    if value is None:
        return
    if type_.kind == "combo":
        yield from _groups(name, type_.parts[1], value[1])
    elif type_.kind in ("record", "tuple"):
        labels = type_.labels or range(1, len(value) + 1)
        for label, part, item in zip(labels, type_.parts, value, strict=True):
            yield from _groups(f"{name}.{label}", part, item)
    elif type_.kind == "list":
        inner = [group for item in value for _, group in _groups(name, type_.element, item)]
        yield name, Group(tuple(atom for group in inner for atom in group.atoms), True)
    else:
        yield name, Group((Atom(type_, value),))


def is_piece(atom: Atom) -> bool:
    return atom.type.kind in ("card", "die")


def place_name(program: Program, core: Core, seat: int, piece: int) -> str | None:
    """How a seat names a piece that it cannot see: by its zone, and its place there if it has one."""
    if piece >= 0 and sees(program, core, seat, piece):
        return None
    zone = core.where[piece] if piece >= 0 else -1 - piece
    name = program.zones[zone].name
    return f"{name}.{core.zones[zone].index(piece) + 1}" if follows_order(program, seat, zone) else name


def short_name(program: Program, core: Core, atom: Atom) -> str:
    if atom.type.kind == "die":
        return str(face_name(program, core.faces[atom.value]))
    if atom.type.kind == "card":
        return program.move_word(program.design(atom.value))
    if atom.type.kind == "bool":
        return "yes" if atom.value else "no"
    return str(plain(program, core, atom.type, atom.value))


def _order(program: Program, core: Core, seat: int, piece: int) -> tuple[str, int]:
    """Cards go in deck order and dice by face, so that the text tells nothing of their places."""
    if place := place_name(program, core, seat, piece):
        return place, 0
    return "", piece if piece < program.card_count else core.faces[piece]


def _in_order(program: Program, core: Core, seat: int, group: Group) -> list[Atom]:
    if len(group.atoms) < 2 or not all(map(is_piece, group.atoms)):
        return list(group.atoms)
    return sorted(group.atoms, key=lambda atom: _order(program, core, seat, atom.value))


def as_seen(menu: Menu, type_: Type, value: Value) -> Value:
    """A picked value whose order tells nothing: pieces out of the seat's sight go as in the move's text."""
    if value is None or type_.kind not in ("list", "tuple", "record", "combo"):
        return value
    program, core, seat = menu.program, menu.core, menu.seat
    if type_.kind != "list" or type_.element.kind not in ("card", "die"):
        parts = type_.parts * len(value) if type_.kind == "list" else type_.parts
        return tuple([as_seen(menu, *pair) for pair in zip(parts, value, strict=True)])
    pieces = [piece for piece in value if piece is not None]
    if all(sees(program, core, seat, p) and follows_order(program, seat, core.where[p]) for p in pieces):
        return value
    return (*sorted(pieces, key=lambda p: _order(program, core, seat, p)), *[None] * value.count(None))


def _piece_lists(action: Action, entries: list[Choice | Stretch]) -> list[tuple[int, ...]] | None:
    """Each move's pieces, if its only pick is some cards or dice. The widest menus are of that form."""
    type_ = action.picks[0].type
    is_list = type_.kind == "list" and type_.element.kind in ("card", "die")
    if len(action.picks) > 1 or not (is_list or type_.kind == "combo"):
        return None
    lists = [entry.values[0] if is_list else entry.values[0] and entry.values[0][1] for entry in entries]
    return None if any(pieces is None or None in pieces for pieces in lists) else lists


def spoken_picks(program: Program, core: Core, seat: int, choice: Choice) -> Iterator[tuple[str, int | None]]:
    """The words for the log, each with the piece whose face it gives away, if it does."""
    for group in groups_of(choice):
        for atom in _in_order(program, core, seat, group):
            if not is_piece(atom):
                yield short_name(program, core, atom), None
            elif place := place_name(program, core, seat, atom.value):
                yield place, None
            else:
                yield short_name(program, core, atom), atom.value


class Speller:
    """Spells one decision's moves, adding to a word only what it takes to tell them apart."""

    def __init__(self, menu: Menu) -> None:
        self.menu = menu
        self._program, self._core = menu.program, menu.core
        self._words: dict[Action, dict[int, str]] = {}
        self._texts: dict[Action, dict[Choice | Stretch, str]] = {}
        self._keys: dict[int, list[Value]] = {}

    def text(self, choice: Choice | Stretch) -> str:
        """For a stretch, the text before its number."""
        if not choice.action.picks:
            return choice.action.name
        if (texts := self._texts.get(choice.action)) is None:
            texts = self._texts[choice.action] = self._spell_action(choice.action)
        return texts.get(choice) or self.plain_text(choice)

    def label(self, choice: Choice) -> str:
        program, text = self._program, self.text(choice)
        if not (choice.action.picks_pieces and program.names.get("kind")):
            return text
        atoms = [a for g in groups_of(choice) for a in _in_order(program, self._core, self.menu.seat, g)]
        words = [self.word(choice.action, atom) for atom in atoms]
        if text.split() != [choice.action.name, *words]:
            return text
        named = {choice.action.name, *words}
        for position, atom in enumerate(atoms):
            design = program.design(atom.value) if atom.type.kind == "card" else None
            is_plain = design and words[position] == design.text != design.full_text
            if design and is_plain and program.names["kind"][design.kind or 0] not in named:
                words[position] = design.full_text
        return " ".join([choice.action.name, *words])

    def word(self, action: Action, atom: Atom) -> str:
        if not is_piece(atom):
            return short_name(self._program, self._core, atom)
        if action not in self._words:
            self._words[action] = self._piece_words(action)
        place = place_name(self._program, self._core, self.menu.seat, atom.value)
        return place or self._words[action].get(atom.value) or short_name(self._program, self._core, atom)

    def places(self, atom: Atom) -> list[int]:
        """Where the seat sees this piece in its zone, and any that would make the same move."""
        menu, zone = self.menu, self._core.where[atom.value]
        if zone not in self._keys:
            pieces = order_seen(self._program, self._core, menu.seat, zone)
            self._keys[zone] = [menu.key(atom.type, piece) for piece in pieces]
        wanted = menu.key(atom.type, atom.value)
        return [place for place, key in enumerate(self._keys[zone]) if key == wanted]

    def plain_text(self, choice: Choice | Stretch, between: str = " ") -> str:
        groups = [_in_order(self._program, self._core, self.menu.seat, group) for group in groups_of(choice)]
        parts = [" ".join(self.word(choice.action, atom) for atom in atoms) for atoms in groups]
        return " ".join([choice.action.name, *between.join(parts).split()])

    def _entries(self, action: Action) -> list[Choice | Stretch]:
        return [entry for entry in self.menu.entries if entry.action is action]

    def _plain_texts(self, action: Action) -> dict[Choice | Stretch, str]:
        entries = self._entries(action)
        if not action.picks_pieces:
            known = lasting(self.menu.evaluator, "texts", action)
            return {e: known.get(e.values) or known.setdefault(e.values, self.plain_text(e)) for e in entries}
        if (lists := _piece_lists(action, entries)) is None:
            return {entry: self.plain_text(entry) for entry in entries}
        program, pieces = self._program, set().union(*lists)
        words = {piece: self.word(action, Atom(program.piece_type(piece), piece)) for piece in pieces}
        spaced = {piece: "".join(f" {each}" for each in word.split()) for piece, word in words.items()}
        orders = {piece: _order(program, self._core, self.menu.seat, piece) for piece in pieces}
        in_order = (sorted(some, key=orders.__getitem__) for some in lists)
        texts = [action.name + "".join(map(spaced.__getitem__, some)) for some in in_order]
        return dict(zip(entries, texts, strict=True))

    def _piece_words(self, action: Action) -> dict[int, str]:
        program, core, entries = self._program, self._core, self._entries(action)
        lists: Iterable[Iterable[int]] = _piece_lists(action, entries) or [
            pieces_in(pick.type, value)
            for entry in entries
            for pick, value in zip(action.picks, entry.values, strict=False)
        ]
        pieces = {piece for piece in set().union(*lists) if sees(program, core, self.menu.seat, piece)}
        words = {piece: short_name(program, core, Atom(program.piece_type(piece), piece)) for piece in pieces}
        looks = Counter(word for word, _ in {(word, program.kin_of[piece]) for piece, word in words.items()})
        for piece, word in words.items():
            if looks[word] > 1 and piece < program.card_count:
                words[piece] = program.design(piece).full_text
        zones = Counter(word for word, _ in {(word, core.where[piece]) for piece, word in words.items()})
        shared = [piece for piece, word in words.items() if zones[word] > 1]
        return words | {piece: f"{words[piece]}@{program.zones[core.where[piece]].name}" for piece in shared}

    def _spell_action(self, action: Action) -> dict[Choice | Stretch, str]:
        texts = self._plain_texts(action)
        if len(set(texts.values())) == len(texts):
            return texts
        for longer in (self._with_reading, partial(self._with_reading, ranked=True), self._with_breaks):
            uses = Counter(texts.values())
            clashing = {entry: longer(entry) for entry, text in texts.items() if uses[text] > 1}
            texts |= {entry: text for entry, text in clashing.items() if text}
        numbers: Counter[str] = Counter()
        for entry, text in texts.items():
            numbers[text] += 1
            texts[entry] = text if numbers[text] == 1 else f"{text} ({numbers[text]})"
        return texts

    def _with_reading(self, choice: Choice | Stretch, ranked: bool = False) -> str:
        program, readings = self._program, ""
        for pick, combo in zip(choice.action.picks, choice.values, strict=False):
            if pick.type.kind == "combo" and combo is not None:
                readings += f" as {program.patterns[combo[0]].name}"
                readings += f" {plain(program, self._core, pick.type.parts[3], combo[3])}" if ranked else ""
        return readings and self.plain_text(choice) + readings

    def _with_breaks(self, choice: Choice | Stretch) -> str:
        return self.plain_text(choice, " / ") if sum(group.is_list for group in groups_of(choice)) > 1 else ""
