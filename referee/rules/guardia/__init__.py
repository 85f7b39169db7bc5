"""Guardia 1.2, by Flavio ("FalcoDellaRuna")."""

from dataclasses import dataclass

from referee.rules.game import Game
from referee.rules.house import HouseRules


@dataclass(frozen=True)
class Rules(HouseRules):
    must_capture: bool = True
    plain_takes_briscola: bool = False
    accuso_own_suits: bool = False
    batch_draw: bool = False
    capturer_leads: bool = True
    briscola_carries_over: bool = False
    last_play_scopa: bool = True
    primiera_needs_all_suits: bool = True


GAME = Game("guardia", Rules(), seats=(2, 4), target=251)
