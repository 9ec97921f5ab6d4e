"""Play, understand and solve Mastermind.

The public names are listed in `__init__.pyi`. Each loads on first use, so that importing
pegwise costs nothing. Every module whose name starts with an underscore is private.
"""

__version__ = "0.2.0"


def __getattr__(name):
    """Even the loader waits for first use: the command line cannot heed Ctrl-C until it runs."""
    import lazy_loader

    load, _, names = lazy_loader.attach_stub(__name__, __file__)
    globals().update(__getattr__=load, __all__=names)
    return names if name == "__all__" else load(name)


def __dir__():
    return [*__import__(__name__).__all__, "__version__"]
