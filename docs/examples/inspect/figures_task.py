"""Run with: inspect eval figures_task.py --model PROVIDER/MODEL"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.solver import generate

from numguard_spacy.integrations.inspect import numguard


def sample(region: str, orders: int) -> Sample:
    facts = [{"name": "orders", "value": orders, "label": "orders", "about": {"region": region}}]
    prompt = f"Write one sentence for a report. Region: {region}. Orders: {orders}."
    return Sample(input=prompt, metadata={"facts": facts})


@task
def figures() -> Task:
    return Task(
        dataset=[sample("North", 6210), sample("South", 4875)],
        solver=generate(),
        scorer=numguard(banned_phrases=["best ever"]),
    )
