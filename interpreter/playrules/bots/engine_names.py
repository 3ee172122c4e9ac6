"""What `engine=` takes, for a bot and for a simulation."""

from playrules._errors import SetupError, valid_choices

_ENGINES = ("auto", "interpreter", "native")


def check_engine(engine: str) -> None:
    if engine not in _ENGINES:
        raise SetupError(f"There is no engine `{engine}`.{valid_choices(str(engine), _ENGINES)}")
