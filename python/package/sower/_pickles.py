"""Pickles name these functions, so they keep their names for good."""

from ._sower import Game, Record, parse_records


def record(saved_game: str) -> Record:
    return next(parse_records(saved_game))


def game(saved_game: str) -> Game:
    return record(saved_game).game
