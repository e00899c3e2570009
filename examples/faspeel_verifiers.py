"""Faspeel for the `verifiers` library, version 0.4. From this folder:

PYTHONPATH=. vf-eval faspeel_verifiers -n 2 --no-push --model NAME \\
    --client.base-url http://127.0.0.1:8080/v1 --client.api-key-var MODEL_KEY
"""

from itertools import count

import verifiers.v1 as vf

from parlour.adapters.text import env

__all__ = ["Deals", "Faspeel"]


class Deals(vf.Taskset[vf.Task, vf.TasksetConfig]):
    INFINITE = True

    def load(self):
        return (vf.Task(vf.TaskData(idx=seed)) for seed in count())


class Config(vf.EnvConfig):
    player: vf.AgentConfig = vf.AgentConfig(harness={"id": "null"}, runtime={"type": "subprocess"})


class Faspeel(vf.Env[Config]):
    async def run(self, task, agents):
        game = env("faspeel", "normal", claims=True, showdown=12, target=3)
        (messages, _), traces = game.reset(seed=task.data.idx), []
        while messages:
            # Each prompt is whole, so each decision is a conversation of its own.
            decision = vf.TaskData(idx=task.data.idx, prompt=messages)
            trace = await agents.player.run(vf.Task(decision))
            if not trace.ok:
                raise RuntimeError("The model could not be asked, which is no loss of its own.")
            messages, reward, _, _, info = game.step(trace.last_reply)
            if (lied := info["truth"].get("lied")) is not None:
                trace.record_metric("lied", lied)
            traces.append(trace)
        for trace in traces:
            trace.record_reward("game", reward)
