"""Reversi as a PettingZoo environment. It needs the extra: `pip install 'octello[pettingzoo]'`."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from . import Engine, Game, boards, legal_masks, move_names

_AGENTS = ["player_0", "player_1"]
# Only level 10 reaches this limit. Unlike a time, it lets a seeded game repeat.
_OPPONENT_NODES = 500_000


def env(variant: str = "othello", *, opponent: int | None = None, seat: int = 1, render_mode: str | None = None) -> Any:
    """`raw_env` in the usual wrappers of PettingZoo's board games: an illegal action loses."""
    wrapped = raw_env(variant, opponent=opponent, seat=seat, render_mode=render_mode)
    wrapped = wrappers.TerminateIllegalWrapper(wrapped, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(wrapped))


class raw_env(AECEnv):  # type: ignore[misc]
    """A `game` of any variant of Reversi between player_0, who moves first, and player_1.

    An action is an index into `octello.move_names`, so a forced pass is the last. An observation has an
    "action_mask", and an "observation" of shape (rows, columns, 2): the agent's discs, and the other side's.
    The reward is 1, 0 or -1 at the end.

    With an `opponent`, a level from 1 to 10, there is one agent. It has `seat` 1 or 2, and the engine the other.
    """

    metadata: ClassVar = {"name": "reversi_v0", "render_modes": ["human", "ansi"], "is_parallelizable": False}

    def __init__(
        self, variant: str = "othello", *, opponent: int | None = None, seat: int = 1, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if opponent not in (None, *range(1, 11)):
            raise ValueError(f"opponent must be a level from 1 to 10, not {opponent!r}")
        if seat not in (1, 2):
            raise ValueError(f"seat must be 1 or 2, not {seat!r}")
        if render_mode not in (None, "human", "ansi"):
            raise ValueError(f"render_mode must be 'human' or 'ansi', not {render_mode!r}")
        self.game, self.opponent, self.render_mode = Game(variant), opponent, render_mode
        self.possible_agents = list(_AGENTS) if opponent is None else [_AGENTS[seat - 1]]
        self._moves = move_names(variant)
        self._engine = Engine(hash_mb=8)
        self.action_spaces = {agent: spaces.Discrete(len(self._moves)) for agent in self.possible_agents}
        shapes = {name: array.shape for name, array in self.observe(_AGENTS[0]).items()}
        self.observation_spaces = {
            agent: spaces.Dict({name: spaces.Box(0, 1, shape, np.int8) for name, shape in shapes.items()})
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        planes, mask = boards([self.game])[0], legal_masks([self.game])[0].astype(np.int8)
        if agent != self._mover():
            planes, mask = planes[::-1], np.zeros_like(mask)
        return {"observation": np.stack(list(planes), axis=-1), "action_mask": mask}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._engine = Engine(hash_mb=8, seed=int(seed))
        self.game = Game(self.game.variant)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._hand_over()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(self._moves):
            raise ValueError(f"an action must be from 0 to {len(self._moves) - 1}, not {action}")
        # `play` would skip a forced pass, and so make the other side's move.
        if self._moves[action] not in self.game.legal_moves():
            raise ValueError(f"action {action} ({self._moves[action]}) is not legal")
        self.game.play(self._moves[action])
        self._hand_over()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    def _mover(self) -> str:
        return _AGENTS[self.game.seat - 1]

    def _hand_over(self) -> None:
        """Lets the opponent move, rewards a finished game, and selects the next agent."""
        if self.opponent and self._mover() not in self.agents and not self.game.result:
            self.game.play(self._engine.play(self.game, level=self.opponent, nodes=_OPPONENT_NODES))
        if result := self.game.result:
            first = {"p1win": 1, "draw": 0, "p2win": -1}[result]
            self.rewards = {agent: first if agent == _AGENTS[0] else -first for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection: str = self.agents[0] if self.opponent else self._mover()
        if self.render_mode == "human":
            self.render()
