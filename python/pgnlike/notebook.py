"""Games as HTML, for a notebook."""

import base64
import html
from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    from .games import Game


def _line(text: str, element: str = "div") -> str:
    # A notebook sets whatever stands between two dollar signs of one element as a formula.
    inert = html.escape(text).replace("$", "<span>$</span>")
    return f"<{element}>{inert}</{element}>"


def card(game: "Game") -> str:
    """The board at the move that the game was found for, and beside it the players and the reasons."""
    diagram = game.diagram
    marked = [square for square in (diagram["from"], diagram["to"]) if square]
    # As an image, its ids and styles cannot reach the page.
    image = base64.b64encode(_native.board_svg(diagram.fen, marked).encode()).decode()
    remarks = game.why or [moment.text for moment in game.key_moments[:1]]
    facts = [
        ", ".join(part for part in (game.event, game.date.replace(".??", "")) if part.strip("?")),
        game.opening,
        None if game.score is None else f"Likeness {game.score:.2f}",
        diagram.move and f"After {diagram.move}",
    ]
    lines = [_line(f"{game.white} - {game.black}  {game.result}", "b")]
    lines += [_line(fact) for fact in [*facts, *remarks] if fact]
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="display:flex;gap:1em;margin:0.5em 0;align-items:start">'
        f'<img src="data:image/svg+xml;base64,{image}" alt="{html.escape(diagram.fen)}" width="240" height="242">'
        f"<div>{''.join(lines)}{_line(game.id, 'code')}</div></div>"
    )
