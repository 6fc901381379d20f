import json
from types import SimpleNamespace

import pytest
from inspect_ai.model import ChatMessageAssistant, ChatMessageTool, ChatMessageUser
from inspect_ai.tool import ToolCall
from pydantic_ai import messages as ai

from numguard_spacy import FactSet, InputError, evaluate
from numguard_spacy.evidence.attached import with_attached
from numguard_spacy.evidence.messages import final_answer

QUESTION, ASIDE, ANSWER = "Are there over 50 loans?", "I expect 77.", "There are 61 loans."
ARGUMENTS, RESULT = {"branch": "Quay", "minimum": 88}, '{"loans": 61}'


def text(words):
    return {"type": "text", "text": words}


def call(id, **arguments):
    return {
        "id": id,
        "type": "function",
        "function": {"name": "count_loans", "arguments": json.dumps(arguments)},
    }


OPENAI = [
    {"role": "user", "content": QUESTION},
    {"role": "assistant", "content": ASIDE, "tool_calls": [call("c1", **ARGUMENTS)]},
    {"role": "tool", "tool_call_id": "c1", "content": RESULT},
    {"role": "assistant", "content": ANSWER},
]
TRANSCRIPTS = {
    "openai": OPENAI,
    "objects": json.loads(json.dumps(OPENAI), object_hook=lambda fields: SimpleNamespace(**fields)),
    "responses": [
        {"role": "user", "content": [{"type": "input_text", "text": QUESTION}]},
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": ASIDE}]},
        {"type": "function_call", "call_id": "c1", "name": "count_loans", "arguments": json.dumps(ARGUMENTS)},
        {"type": "function_call_output", "call_id": "c1", "output": RESULT},
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": ANSWER}]},
    ],
    "anthropic": [
        {"role": "user", "content": [text(QUESTION), {"type": "image", "source": {"data": "99"}}]},
        {
            "role": "assistant",
            "content": [
                text(ASIDE),
                {"type": "tool_use", "id": "c1", "name": "count_loans", "input": ARGUMENTS},
            ],
        },
        {
            "role": "user",
            "content": [{"type": "tool_result", "tool_use_id": "c1", "content": [text(RESULT)]}],
        },
        {
            "role": "assistant",
            "content": [{"type": "thinking", "thinking": ASIDE}, text("There are "), text("61 loans.")],
        },
    ],
    "langchain": [
        SimpleNamespace(type="human", content=QUESTION),
        SimpleNamespace(
            type="ai", content=ASIDE, tool_calls=[{"id": "c1", "name": "count_loans", "args": ARGUMENTS}]
        ),
        SimpleNamespace(type="tool", content=RESULT, tool_call_id="c1"),
        SimpleNamespace(type="ai", content=ANSWER),
    ],
    "pydantic ai": [
        ai.ModelRequest([ai.UserPromptPart(QUESTION)]),
        ai.ModelResponse([ai.TextPart(ASIDE), ai.ToolCallPart("count_loans", ARGUMENTS, "c1")]),
        ai.ModelRequest(
            [ai.ToolReturnPart("count_loans", {"loans": 61}, "c1"), ai.RetryPromptPart("Not 77.")]
        ),
        ai.ModelResponse([ai.TextPart(ANSWER)]),
    ],
    "inspect": [
        ChatMessageUser(content=QUESTION),
        ChatMessageAssistant(content=ASIDE, tool_calls=[ToolCall("c1", "count_loans", ARGUMENTS)]),
        ChatMessageTool(content=RESULT, tool_call_id="c1", function="count_loans"),
        ChatMessageAssistant(content=ANSWER),
    ],
}


def evidence(messages):
    return with_attached(FactSet(), messages=messages)


@pytest.mark.parametrize("messages", TRANSCRIPTS.values(), ids=TRANSCRIPTS)
def test_results_are_facts_prompts_are_passages_and_the_assistant_is_nothing(messages):
    [fact], [passage] = (facts := evidence(messages)), facts.passages
    assert (fact.value, fact.label, fact.about, fact.origin.title) == (61, "loans", {}, "count loans Quay")
    assert (passage.text, passage.is_prompt) == (QUESTION, True)
    assert final_answer(messages) == ANSWER
    assert evaluate(messages=messages).passed
    for figure in (77, 88):
        assert not evaluate(f"There are {figure} loans.", messages=messages).passed


def test_what_tells_two_calls_apart_is_a_facet():
    calls = [call("a", branch="Quay", month="2026-02"), call("b", branch="Mill", month="2026-03")]
    results = [{"role": "tool", "tool_call_id": id, "content": RESULT} for id in "ba"]
    facts = evidence([{"role": "assistant", "tool_calls": calls}, *results])
    assert [(fact.about["branch"], fact.period) for fact in facts] == [
        ("Mill", "2026-03"),
        ("Quay", "2026-02"),
    ]


@pytest.mark.parametrize("role", ["user", "tool"])
def test_feedback_does_not_support_the_figure_that_it_quotes(role):
    wrong = "There are 75 loans."
    feedback = evaluate(wrong, messages=OPENAI).feedback()
    assert "75" in feedback
    retried = [*OPENAI, {"role": role, "content": f"Validation feedback:\n{feedback}"}]
    assert not any("75" in passage.text for passage in evidence(retried).passages)
    assert not evaluate(wrong, messages=retried).passed


def test_a_tools_error_is_no_evidence():
    block = {
        "type": "tool_result",
        "tool_use_id": "c1",
        "content": "No branch has 88 loans.",
        "is_error": True,
    }
    assert evidence([{"role": "user", "content": [block]}]) == FactSet()


def test_data_in_a_prompt_gives_way_to_a_tool():
    prompt = {"role": "system", "content": 'Context: {"loans": 40}'}
    assert [fact.value for fact in evidence([prompt])] == [40]
    assert [fact.value for fact in evidence([prompt, *OPENAI])] == [61]


def test_a_last_message_with_no_text_is_an_empty_draft():
    report = evaluate(messages=[*OPENAI, {"role": "assistant", "tool_calls": [call("c2")]}])
    assert [error.check for error in report.errors] == ["draft"]


@pytest.mark.parametrize(
    "source",
    ["We lent 61 books.", {"text": "We lent 61 books."}, SimpleNamespace(page_content="We lent 61 books.")],
)
def test_sources_in_every_form(source):
    assert evaluate("We lent 61 books.", sources=[source]).passed
    assert evaluate("We lent 61 books.", sources=source).passed
    assert not evaluate("We lent 62 books.", sources=[source]).passed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"sources": [5]}, r"sources\[0\] is 5"),
        ({"sources": [{"title": "A"}]}, r"sources\[0\]"),
        ({"sources": 5}, "list of texts"),
        ({"messages": "Hello"}, "list of chat messages"),
        ({"messages": ["Hello"]}, r"messages\[0\]: a message is like"),
        ({"messages": [{"role": "asistant", "content": "5"}]}, "the role 'asistant'"),
        ({"messages": [{"role": "user", "content": 5}]}, '"content" must be'),
        ({"messages": OPENAI[:1], "text": None}, "no assistant message"),
        ({"data": {1, 2}}, "data: .* is not JSON data"),
    ],
)
def test_bad_evidence_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(**{"text": "Fine.", **arguments})


def exchange(arguments, result, id="c1", tool="look_up"):
    call = {"id": id, "function": {"name": tool, "arguments": json.dumps(arguments)}}
    return [
        {"role": "assistant", "tool_calls": [call]},
        {
            "role": "tool",
            "tool_call_id": id,
            "content": result if isinstance(result, str) else json.dumps(result),
        },
    ]


TIDES = [{"date": f"2026-06-0{day}", "visitors": 300 + 17 * day} for day in (5, 6, 7)]
QUERY = {"sql": "SELECT count(*) FROM library.book_loans WHERE branch = 'Quay' AND fine > 25 LIMIT 70"}
APRIL = {"sql": "SELECT count(*) FROM loans WHERE day >= '2026-04-01' AND day < '2026-05-01'"}
ORDER = {"placed_at": "2026-03-02", "shipped_at": "2026-03-04", "total": 12}
DISKS = "DISK   STATE      ERRORS\nalpha  online     3\nbeta   degraded   1208\ngamma  online     47"


@pytest.mark.parametrize(
    ("arguments", "result", "text", "is_supported"),
    [
        ({}, TIDES, "There were 402 visitors on Saturday.", True),
        ({}, TIDES, "There were 402 visitors on Sunday.", False),
        ({}, TIDES, "There were 402 visitors on Saturday, 6 June.", True),
        ({"month": "2026-04"}, {"visitors": 9120}, "April had 9,120 visitors.", True),
        ({"month": "2026-04"}, {"visitors": 9120}, "May had 9,120 visitors.", False),
        (QUERY, [{"count": 412}], "Quay has 412 book loans.", True),
        (QUERY, [{"count": 412}], "Quay has 70 book loans.", False),
        (
            {},
            {"distance": 12400, "duration": 1080},
            "The distance is 12.4 km, with a duration of 18 minutes.",
            True,
        ),
        ({}, {"distance": 12400, "duration": 1080}, "The distance is 12.4 miles.", False),
        (APRIL, "[[412]]", "There were 412 loans in April.", True),
        (APRIL, "[[412]]", "There were 412 loans in May.", False),
        ({}, ORDER, "It was placed on 2 March and shipped on 4 March.", True),
        ({}, ORDER, "It was placed on 2 March and shipped on 2 March.", False),
        ({}, DISKS, "The beta disk has 1,208 errors.", True),
        ({}, DISKS, "The gamma disk has 1,208 errors.", False),
    ],
)
def test_what_a_result_is_about(arguments, result, text, is_supported):
    assert evaluate(text, messages=exchange(arguments, result)).passed is is_supported


@pytest.mark.parametrize(
    ("question", "result", "text", "is_supported"),
    [
        ("How deep is the river?", {"depth_m": 3.42}, "The river is 3.42 m deep.", True),
        ("How warm is it in Tromsø or Bergen?", {"temp_c": 11.4}, "In Bergen it is 11.4 °C.", False),
        ("How warm is it in Bergen?", {"temp_c": 11.4}, "In Bergen it is 11.4 °C.", True),
        ("How warm is it in Bergen?", {"city": "Oslo", "temp_c": 11.4}, "In Bergen it is 11.4 °C.", False),
        ("What was our profit?", {"revenue_usd": 48210}, "Profit was $48,210.", False),
    ],
)
def test_a_question_names_things_but_no_measure(question, result, text, is_supported):
    messages = [{"role": "user", "content": question}, *exchange({"lat": 60.4}, result)]
    assert evaluate(text, messages=messages).passed is is_supported


@pytest.mark.parametrize(
    ("text", "is_supported"),
    [("Quay has 4,120 loans, and Mill has 2,870.", True), ("Mill has 4,120 loans.", False)],
)
def test_an_id_goes_by_the_name_that_an_earlier_result_gave_it(text, is_supported):
    messages = [
        *exchange({}, [{"id": 71, "name": "Quay"}, {"id": 72, "name": "Mill"}], "c0", "list_branches"),
        *exchange({"branch_id": 71}, {"loans": 4120}, "c1"),
        *exchange({"branch_id": 72}, {"loans": 2870}, "c2"),
    ]
    assert evaluate(text, messages=messages).passed is is_supported
