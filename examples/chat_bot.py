"""A bot that asks a language model, at any chat endpoint of the OpenAI kind.

    pegwise evaluate --bot "python examples/chat_bot.py MODEL" --games 20 --move-time 300

It needs the `chat` extra. The client reads OPENAI_API_KEY and OPENAI_BASE_URL.
"""

import argparse
import asyncio
import json
import os
import re
import sys
import time

STARTED = time.monotonic()  # The first move's time includes the client's slow import.

try:
    import openai
except ImportError:
    print('This bot needs the `chat` extra: pip install ".[chat]"', file=sys.stderr)
    sys.exit(127)  # As a shell says that a command cannot run.

IN_WORDS = "You are playing a code-breaking game. End your reply with a line `Guess: <your guess>`."
IN_JSON = 'You are playing a code-breaking game. Reply in JSON: {"guess": <your guess>}.'

WAITS = (0.5, 1, 2, 4, 8, 16, 32)
"""The seconds between tries, unless the server names them. Together they outlast a minute."""
PASSING = (408, 409, 429)
"""Statuses that are worth another try, as are those from 500."""

LIST = r"\[[^\[\],]*(?:,[^\[\],]*){2,}\]"
LABEL = r"guess[*_\"']*\s*:[\s*_`]*(.+)"
REMARK = r"(?im)^.*\b(?:why|on|about|for|of|behind) (?:this|that) guess\W*:.*|^\W*why\b[^:\n]*:.*"
MARKED = (
    r'"guess"\s*:\s*("[^"]*"|\[[^\[\]]*\])',
    rf"^[\W\d_]*(?:(?:my|the|final|next|best) )*{LABEL}",
    r"\\boxed\{(.+)",
    LABEL,
)
"""The ways to mark a guess, the plainest first."""


class NoAnswerError(Exception):
    """The model's answer did not arrive, or not whole. That says nothing of its play."""


def guess_in(reply: str) -> str:
    """What the reply last marks as its guess, or else its last line, without Markdown, LaTeX or
    JSON around it. Thoughts and remarks on the guess are passed over.

    A list, such as `['red', 'red', 'blue', 'green']`, is put on one line, for pegwise to read.
    """
    reply = reply.rpartition("</think>")[2].partition("<think>")[0]
    reply = re.sub(r"```\w*\n", "\n", reply).replace("**", "")
    reply = re.sub(r"\\[\[\]()]|\$", "", reply)
    reply = re.sub(r"\[[^\[\]]*\]", lambda listed: " ".join(listed[0].split()), reply)
    reply = re.sub(REMARK, "", reply)
    marked = (re.findall(form, reply, re.IGNORECASE | re.MULTILINE) for form in MARKED)
    lines = [line for line in reply.splitlines() if line.strip("` ")]
    guess = without_latex(next(filter(None, marked), lines or [""])[-1])
    lists = re.findall(LIST, guess)
    return " ".join((lists or [guess])[-1].split()).strip("*_`'\".<>{} ")[:1000]


def without_latex(text: str) -> str:
    text = re.sub(r"\\(?:text\w*|math\w+)\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\\(?:[ ,;]|q?quad)", " ", text)
    return text.rpartition("\\boxed{")[2].partition("}")[0]


def guess_schema(ask: dict) -> dict:
    """A response format that admits only a guess: on a board of pegs, only a well-formed one."""
    guess = {"type": "string"}
    rules = ask["rules"]
    while "rules" in rules:  # Weights and lies each wrap the plain game.
        rules = rules["rules"]
    if ask["choices"]:
        guess["enum"] = list("ABCD")
    elif ask["colours"]:
        length = {"minItems": rules["slots"], "maxItems": rules["slots"]}
        guess = {"type": "array", "items": {**guess, "enum": ask["colours"]}, **length}
    elif rules.get("symbols", "").isalnum():
        guess["pattern"] = f"^[{rules['symbols']}]{{{rules['slots']}}}$"
    schema = {
        "type": "object",
        "properties": {"guess": guess},
        "required": ["guess"],
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "move", "strict": True, "schema": schema},
    }


async def reply_to(request: dict, client: openai.AsyncOpenAI, seconds: float) -> str:
    """Tries again while a fault may pass, and gives up before pegwise would call the bot hung."""
    fault = ""
    try:
        async with asyncio.timeout(seconds):
            for wait in (*WAITS, None):
                asked_wait = ""
                try:
                    return text_of(await client.chat.completions.create(**request))
                except openai.APIStatusError as error:
                    fault = f"The server answered with status {error.status_code}: {error.body}"
                    passing = error.status_code in PASSING or error.status_code >= 500
                    if not passing or error.code == "insufficient_quota":
                        break
                    asked_wait = error.response.headers.get("Retry-After", "")
                except openai.APIConnectionError as error:
                    fault = f"The server cannot be reached: {error.__cause__ or error}"
                except (openai.APIError, ValueError, TypeError, AttributeError, LookupError):
                    fault = "What the server sent is not a chat completion."
                if wait is not None:
                    await asyncio.sleep(int(asked_wait) if asked_wait.isdecimal() else wait)
    except TimeoutError:
        fault = f"No reply came within the time for a move. {fault or 'Raise --move-time.'}"
    raise NoAnswerError(fault)


def text_of(completion: "openai.types.chat.ChatCompletion") -> str:
    choice = completion.choices[0]
    if choice.finish_reason == "length":  # Asking again would cost as much, and end the same way.
        raise NoAnswerError("The reply was cut off at its limit of length. Raise --max-tokens.")
    if choice.finish_reason in ("content_filter", "error"):
        raise NoAnswerError(f"The server ended the reply early, with `{choice.finish_reason}`.")
    return choice.message.content or ""


def request_for(ask: dict, options: argparse.Namespace) -> dict:
    request = {
        "model": options.model,
        "messages": [
            {"role": "system", "content": IN_JSON if options.structured else IN_WORDS},
            {"role": "user", "content": ask["prompt"]},
        ],
        "temperature": options.temperature,
        "max_completion_tokens": options.max_tokens,
    }
    if options.seed is not None:
        move = 10 * len(ask["turns"]) + len(ask["rejected"])
        request["seed"] = options.seed + 10_000 * ask["game"] + move
    if options.structured:
        request["response_format"] = guess_schema(ask)
    return {key: value for key, value in request.items() if value is not None}


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model")
    parser.add_argument("--base-url", help="such as http://127.0.0.1:8080/v1")
    parser.add_argument("--temperature", type=float)
    parser.add_argument("--max-tokens", type=int)
    parser.add_argument("--seed", type=int, help="the first seed: each game has its own")
    parser.add_argument("--structured", action="store_true", help="have the server force the form")
    options = parser.parse_args()
    # A local server needs no key, but the client insists on one.
    key = os.environ.get("OPENAI_API_KEY") or "none"
    async with openai.AsyncOpenAI(
        base_url=options.base_url, api_key=key, max_retries=0, timeout=None
    ) as client:
        spent = time.monotonic() - STARTED
        for line in sys.stdin:
            ask = json.loads(line)
            spare = min(2, ask["seconds"] / 4)
            seconds = ask["seconds"] - spent - spare
            try:
                answer = guess_in(await reply_to(request_for(ask, options), client, seconds))
            except NoAnswerError as error:
                answer = json.dumps({"unanswered": str(error)[:400]})
            print(answer, flush=True)
            spent = 0


if __name__ == "__main__":
    asyncio.run(main())
