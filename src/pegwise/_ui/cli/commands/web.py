from typing import Annotated

from typer import Option

from pegwise._ui.cli.options import ChosenRules


def web(
    rules: ChosenRules,
    host: Annotated[
        str, Option(help="Where to listen. 0.0.0.0 lets phones in.", metavar="HOST")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option(help="The port. 0 takes any that is free.", metavar="N", min=0, max=65535)
    ] = 8046,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the page.")] = False,
    threads: Annotated[
        int | None,
        Option(help="Threads for each request. Default: every core.", metavar="N", min=1, max=1024),
    ] = None,
) -> None:
    """Play in the browser, and watch the information arrive.

    The board options set the board that the page starts with. That may be a game of your own.

    \b
    Examples:
      pegwise web
      pegwise web --host 0.0.0.0
      pegwise web --board mine:Treasure
    """
    from pegwise._ui.web.serve import serve

    serve(rules, host, port, browser=not no_browser, threads=threads)
