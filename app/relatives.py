"""The words with which every front end marks a caller, a callee or an implementation."""

from codexlens.engine.api.uses import Relative


def remarks_on(relative: Relative) -> list[str]:
    if relative.resolution == "external":
        return [f"in {relative.via or 'a library'}"]
    remarks = [
        relative.resolution == "likely" and "a guess",
        relative.resolution == "unknown" and "not found",
        relative.via and f"via {relative.via}",
        bool(relative.chain) and f"through {' > '.join(relative.chain)}",
        relative.repeated and "listed above",
    ]
    return [remark for remark in remarks if isinstance(remark, str)]
