"""Downloads a model's files from the Hugging Face hub. Nothing else in codexlens uses the network."""

import logging
import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import httpx2
from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils.tqdm import disable_progress_bars

from codexlens.engine.api.errors import CodexlensError

TIMEOUT_SECONDS = 8
"""How long the hub may take to answer at all. Once it has, the library's own retries apply."""

_REFUSALS = (401, 403, 404, 410, 451)
_PAUSES_SECONDS = (1, 3)
"""The waits before a file is asked for again. The library does not retry an error from the hub's CDN."""


def download(hub_id: str, layouts: Sequence[Sequence[str]], folder: Path) -> None:
    """Save in `folder` the first set of files that the model has whole.

    The error's code is `model_refused` only if the hub itself refused, and otherwise `model_unreachable`.
    """
    _make_library_quiet()
    endpoint = os.environ.get("HF_ENDPOINT", "").rstrip("/") or None
    try:
        for anonymous in (False, True):  # A stale token gets even a public model refused.
            remote = _RemoteModel(hub_id, endpoint, token=False if anonymous else None)
            if layout := next((names for names in layouts if all(map(remote.offers, names))), None):
                for name in layout:
                    remote.save(name, folder)
                return
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
        raise CodexlensError("model_unreachable", f"Cannot download {hub_id}: {cause}.") from error
    raise CodexlensError("model_refused", f"The model hub refused {hub_id}, or has no such model.")


@dataclass(frozen=True)
class _RemoteModel:
    """A model on the hub. A `token` of None leaves the choice to the user's Hugging Face settings."""

    hub_id: str
    endpoint: str | None
    token: bool | None

    def offers(self, name: str, *, retry: bool = False) -> bool:
        """Whether the hub has the file for us. One that is silent or out of reach is not tried again."""
        url = hf_hub_url(self.hub_id, name, endpoint=self.endpoint)
        try:
            get_hf_file_metadata(
                url, token=self.token, timeout=TIMEOUT_SECONDS, endpoint=self.endpoint, retry_on_errors=retry
            )
        except (HfHubHTTPError, httpx2.RemoteProtocolError, httpx2.ReadError) as error:
            if isinstance(error, HfHubHTTPError) and error.response.status_code in _REFUSALS:
                return False
            if retry:
                raise
            return self.offers(name, retry=True)
        return True

    def save(self, name: str, folder: Path) -> None:
        for pause in (*_PAUSES_SECONDS, None):
            try:
                hf_hub_download(self.hub_id, name, local_dir=folder, token=self.token, endpoint=self.endpoint)
                return
            except HfHubHTTPError:
                if pause is None:
                    raise
                time.sleep(pause)


def _make_library_quiet() -> None:
    """It must neither report on the user nor write over the explorer's screen."""
    constants.HF_HUB_DISABLE_TELEMETRY = True
    constants.HF_HUB_DISABLE_XET = True  # That client has its own proxy rules, logs and cache.
    disable_progress_bars()
    if "HF_HUB_VERBOSITY" not in os.environ:
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
