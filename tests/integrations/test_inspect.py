import subprocess
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import tool

from numguard_spacy.integrations.inspect import numguard

EXAMPLE = Path(__file__).parents[2] / "docs/examples/inspect"


def reply(text):
    output = ModelOutput.from_content("mockllm/model", text)
    output.usage = ModelUsage()  # or Inspect downloads a tokenizer to count with
    return output


def test_the_example_in_an_offline_evaluation(tmp_path, monkeypatch):
    monkeypatch.chdir(EXAMPLE)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    replies = [reply("North took 6,210 orders."), reply("South took 6,210 orders.")]
    model = get_model("mockllm/model", custom_outputs=replies)
    [log] = inspect_ai.eval(
        "figures_task.py", model=model, log_dir=str(tmp_path), display="none", max_samples=1
    )
    right, wrong = (sample.scores["numguard"] for sample in log.samples)
    assert (right.value, wrong.value) == ("C", "I")
    assert "6,210" in wrong.explanation
    assert wrong.metadata["findings"][0]["text"] == "6,210"
    assert log.results.scores[0].metrics["accuracy"].value == 0.5


@tool
def stock():
    async def execute():
        """Count the stock."""
        return '{"chairs": 61}'

    return execute


def test_the_samples_transcript_is_evidence(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    call = ModelOutput.for_tool_call("mockllm/model", "stock", {})
    call.usage = ModelUsage()
    replies = [call, reply("We have 61 chairs."), call, reply("We have 62 chairs.")]
    task = inspect_ai.Task(
        [Sample("How many?"), Sample("How many?")], solver=[use_tools(stock()), generate()], scorer=numguard()
    )
    model = get_model("mockllm/model", custom_outputs=replies)
    [log] = inspect_ai.eval(task, model=model, log_dir=str(tmp_path), display="none", max_samples=1)
    assert [sample.scores["numguard"].value for sample in log.samples] == ["C", "I"]


def test_inspect_finds_the_scorer_by_name_without_loading_spacy(tmp_path):
    code = """
import sys
from inspect_ai.util import registry_create
try:
    registry_create("scorer", "numguard_spacy/none")
except LookupError:
    assert "numguard_spacy.integrations.inspect" in sys.modules and "spacy" not in sys.modules
assert callable(registry_create("scorer", "numguard_spacy/numguard"))
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)
