"""What templates can use."""

from typing import Any

from flask import Flask, before_render_template, g
from jinja2 import pass_context
from werkzeug.local import LocalProxy

from referee.evening.standings import standings, still_to_pay
from referee.forms import fields
from referee.games import GAMES
from referee.match import limits
from referee.match.entries import changes_the_followed_round
from referee.match.values import fresh_id
from referee.rules import cards as italian
from referee.web import chart, links, paging, session
from referee.web.staleness import staleness_token
from referee.wording import cards, figures, language, names, problems


def _note_the_table(_app: Flask, context: dict[str, Any], **_more: object) -> None:
    """For macros and filters, which do not see the page's context."""
    g.card_values = view.card_values if (view := context.get("view")) else {}
    match, line_up = context.get("match"), context.get("line_up")
    g.people = [*(match.tally.players if match else ()), *context.get("bench", ())]
    g.people += line_up.names if line_up else ()


def install(app: Flask) -> None:
    before_render_template.connect(_note_the_table, app)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(
        games=GAMES,
        languages=language.LANGUAGES,
        language=language.spoken.get,
        limits=limits,
        italian=italian,
        faces=cards.FACE,
        piece_names=cards.PIECE_NAMES,
        suit_names=LocalProxy(cards.suit_names),
        french=cards.french.get,
        field_name=problems.field_name,
        draw_race=chart.draw,
        fresh_id=fresh_id,
        question_url=links.question_url,
        rules_url=links.rules_url,
        page_url=links.page_url,
        addresses=links.addresses,
        is_keeper=session.is_keeper,
        keepers_key=session.keepers_key,
        page_of=paging.page_of,
        staleness_token=staleness_token,
        changes_the_followed_round=changes_the_followed_round,
        standings=standings,
        still_to_pay=still_to_pay,
        zip=zip,
    )
    app.jinja_env.filters.update(
        card_name=cards.name,
        sentence=problems.sentence,
        prose=language.prose,
        own_name=language.own_name,
        brief=lambda name, room=18: names.brief(name, room, g.people),
        letter=cards.letter,
        as_text=fields.as_text,
        public_url=links.public_url,
        card_names=cards.the_cards,
        as_query=links.as_query,
        qr=links.qr,
        signed=cards.signed,
        measured=figures.measured,
        minus=lambda number: str(number).replace("-", "−"),
        day=figures.day,
        stake_in=lambda match_id, evening: evening.stake(match_id),
        month=figures.month,
        clock=lambda moment: f"{figures.local_time(moment):%H:%M}",
        gain=lambda count: "+" * (count > 0) + figures.amount(count),
        # With the context, or Jinja would work out a constant once, in the first reader's language.
        decimal=pass_context(lambda _context, number: figures.decimal(number)),
        fitting=figures.fitting,
        listed=cards.listed,
        amount=figures.amount,
        pick=lambda each, places: [each[place] for place in places],
    )
