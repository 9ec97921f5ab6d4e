import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Exit, Option

import pegwise
from pegwise._files.best_kept import BetterKeptError
from pegwise._model.errors import quote
from pegwise._ui.as_asked import as_asked
from pegwise._ui.cli import options
from pegwise._ui.cli.contradiction import stop_at_contradiction
from pegwise._ui.cli.output import INTERRUPTED, NO, print_json
from pegwise._ui.cli.outputs import TREE, Writes
from pegwise._ui.cli.static import solve_static
from pegwise._ui.cli.stopped import holds_better_tree, proves_the_value

Goal = Annotated[
    Literal["average", "worst", "value"],
    Option(help="What to make as small as it can be.", metavar="GOAL"),
]
MaxGuesses = Annotated[int | None, Option(help="Always win within so many more.", metavar="N")]
Width = Annotated[
    int | None,
    Option(help="Try only the N most promising guesses each time: quick, unproven.", metavar="N"),
]
FewestLongest = Annotated[
    bool, Option("--fewest-longest", help="Of the optimal trees, take the fewest longest games.")
]
AtLeast = Annotated[
    int | None, Option(help="Stop once the total is proven to be at least N.", metavar="N")
]
TreeFile = Annotated[
    Path | None,
    options.output_file("Write the tree: .json, .txt, .lines, .csv, .svg or .dot."),
    TREE,
]
ProofFile = Annotated[
    Path | None,
    options.output_file("Write a proof of the lower bound."),
    Writes("json", "pegwise-proof"),
]
Checkpoint = Annotated[
    Path | None,
    Option(help="Save the search here as it goes, and resume it.", metavar="PATH"),
    Writes("json", "pegwise-checkpoint"),
]
Scheduler = Annotated[str | None, Option(help="Work on a Dask cluster.", metavar="ADDRESS")]
Static = Annotated[
    bool, Option("--static", help="Find the fewest guesses that, made at once, name every secret.")
]
Memory = Annotated[int, Option(help="The most that the search may remember.", metavar="MB")]


def solve(
    game: options.Played,
    goal: Goal = "average",
    max_guesses: MaxGuesses = None,
    only_possible: options.OnlyPossible = False,
    opening: options.Opening = None,
    width: Width = None,
    fewest_longest: FewestLongest = False,
    at_least: AtLeast = None,
    tree: TreeFile = None,
    proof: ProofFile = None,
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    memory: Memory = 1000,
    time_limit: options.TimeLimit = None,
    threads: options.Threads = None,
    static: Static = False,
    json: options.Json = False,
) -> None:
    """Find the strategy with the fewest guesses, and prove that none needs fewer.

    The goal is `average`, `worst`, or `value`: the average when the codemaker chooses the odds. At
    the time limit, or at Ctrl-C, you get the best strategy so far and a lower bound.

    \b
    Examples:
      pegwise solve --tree classic.json
      pegwise solve aabb=1,0 --goal worst
      pegwise solve --goal value --proof value.json.gz
      pegwise solve --static --tree set.json
      pegwise solve --board 5x6 --checkpoint 5x6.checkpoint --time-limit 600
    """
    from pegwise._ui.terminal.console import console, progress_bar
    from pegwise._ui.terminal.value import value_text

    if static:
        others = max_guesses, opening, width, at_least, checkpoint, scheduler
        if goal != "average" or fewest_longest or any(each is not None for each in others):
            raise pegwise.InputError(
                "--static takes no --goal, --max-guesses, --opening, --width, --fewest-longest, "
                "--at-least, --checkpoint or --scheduler. Leave those out."
            )
        if proof:
            raise pegwise.InputError(
                "The lower bound of --static has no certificate. Use --tree FILE to write the set "
                "of guesses, which `pegwise verify` checks."
            )
        solve_static(game, only_possible, tree, threads, time_limit, json)
        return
    nothing = dict.fromkeys(("total", "worst", "mean", "opening", "lower"))
    with stop_at_contradiction(game, json, **nothing, proven=False), progress_bar() as progress:
        solution = pegwise.solve(
            game.position,
            goal=goal,
            max_guesses=max_guesses,
            only_possible=only_possible,
            opening=opening,
            width=width,
            fewest_longest=fewest_longest,
            at_least=at_least,
            checkpoint=checkpoint,
            scheduler=scheduler,
            memory=memory * 1_000_000,
            threads=threads,
            time_limit=time_limit,
            progress=progress,
        )
    still_tied = fewest_longest and solution.tree is not None and not solution.fewest_longest
    if still_tied:
        _tell("The search stopped before it had found the fewest longest games.")
    stopped = (still_tied or not solution.proven) and (
        solution.interrupted or time_limit is not None or at_least is not None
    )
    try:  # The files come first, so that a closed pipe loses neither.
        if tree:
            _write_tree(solution, tree, stopped)
        if proof:
            _write_proof(solution, proof, stopped, threads, time_limit)
    finally:
        if json:
            print_json(solution.record())
        elif isinstance(solution, pegwise.GameValue):
            console.print(value_text(solution))
        else:
            console.print(_summary(solution, checkpoint is not None))
    if solution.interrupted:
        raise Exit(INTERRUPTED)
    if not solution.feasible:
        raise Exit(NO)


def _write_tree(solution: "pegwise.Solution", path: Path, stopped: bool) -> None:
    if not solution.tree:
        _tell("No strategy was found, so no tree is written.")
    elif stopped and holds_better_tree(path, solution, solution.tree):
        _tell(f"The search stopped before it beat the tree in {quote(path, 200)}, which is kept.")
    else:
        solution.tree.save(path)


def _write_proof(
    solution: "pegwise.Solution",
    path: Path,
    stopped: bool,
    threads: int | None,
    time_limit: float | None,
) -> None:
    from pegwise._ui.terminal.console import progress_bar

    if solution.interrupted:
        _tell("The search was interrupted, so no proof is written.")
        return
    try:
        if stopped and solution.goal == "value" and proves_the_value(path, solution):
            _tell(f"{quote(path, 200)} proves the value, and is kept. No proof is written.")
            return
        with progress_bar() as progress:
            proved = pegwise.prove(
                solution, path, threads=threads, time_limit=time_limit, progress=progress
            )
    except BetterKeptError as kept:
        _tell(str(kept))
    except KeyboardInterrupt:
        _tell("The proof was interrupted, so no proof is written.")
        raise
    else:
        if solution.feasible and proved < solution.lower:
            _tell(f"In the time limit, the proof reached {proved:,}, not {solution.lower:,}.")


def _tell(note: str) -> None:
    print(note, file=sys.stderr)


def _summary(solution: "pegwise.Solution", saved: bool) -> str:
    count = solution.position.count
    limit = solution.max_guesses
    lies = solution.position.rules.lies
    terms = [f"{solution.position.rules.name}, {count}"]
    say = as_asked(solution.position.rules).say
    if solution.forced_opening:
        terms.append(f"opening {say(solution.forced_opening)}")
    if limit is not None:
        terms.append(f"won by guess {limit}")
    if solution.only_possible:
        terms.append("only possible codes")
    lines = [", ".join(terms)]
    if not solution.feasible:
        return f"{lines[0]}\nProven: no such strategy exists. Allow more guesses."
    if solution.tree:
        games = ", ".join(f"{n:,} in {guesses}" for guesses, n in solution.histogram.items())
        by_weight = "" if count.weight is None else f" for a weight of {count.weight:,}"
        mean = f"mean {solution.mean:.4f}" if solution.mean else "no secret has a chance"
        lines += [
            f"Opening  {say(solution.opening or '')}",
            f"Total    {solution.total:,}{by_weight} ({mean})",
            f"Worst    {solution.worst}",
            f"Won      {games}",
        ]
        if lies:
            lines.append("Each secret is counted with the lies that delay it most.")
    else:
        lines.append("No such strategy was found, but there may be one.")
    measure = "total" if solution.goal == "average" else "worst case"
    if solution.proven:
        lines.append(f"Proven optimal: no strategy has a smaller {measure}.")
        if solution.fewest_longest:
            lines.append("With that total, the longest games can be neither shorter nor fewer.")
    else:
        lines.append(f"Not proven optimal. The best {measure} is at least {solution.lower:,}.")
        if not solution.width and not lies:
            resume = "Run the same command" if saved else "Add --checkpoint FILE to be able"
            lines.append(f"{resume} to go on from where the search stops.")
    return "\n".join(lines)
