"""Downloads a model's files from the Hugging Face hub. Nothing else in codexlens uses the network."""

import os
from pathlib import Path

from huggingface_hub import get_session, get_token, hf_hub_url

from codexlens.engine.api.errors import CodexlensError

TIMEOUT_SECONDS = 8
"""How long the hub may stay silent, at any point of a download."""

_REFUSALS = (401, 403, 404, 410, 451)
# The files of model2vec's own layout, and of those that sentence-transformers saves.
_LAYOUTS = (
    ("config.json", "tokenizer.json", "model.safetensors"),
    ("config_sentence_transformers.json", "tokenizer.json", "model.safetensors"),
    (
        "config_sentence_transformers.json",
        "0_StaticEmbedding/tokenizer.json",
        "0_StaticEmbedding/model.safetensors",
    ),
)


def download(hub_id: str, folder: Path) -> None:
    """Save the model's files in `folder`. The error's code tells a refusal from a hub out of reach."""
    for layout in _LAYOUTS:
        if all(_download_file(hub_id, name, folder / name) for name in layout):
            return
    raise CodexlensError("model_refused", f"The model hub refused {hub_id}, or has no such model.")


def _download_file(hub_id: str, name: str, target: Path) -> bool:
    # hf_hub_download takes its timeouts from the environment, retries for minutes and reports on the
    # caller, so only the library's connection is used: proxies, certificates and HF_HUB_OFFLINE apply.
    target.parent.mkdir(exist_ok=True)
    try:
        url = hf_hub_url(hub_id, name, endpoint=os.environ.get("HF_ENDPOINT", "").rstrip("/") or None)
        headers = {"Authorization": f"Bearer {token}"} if (token := get_token()) else {}
        with get_session().stream("GET", url, headers=headers, timeout=TIMEOUT_SECONDS) as response:
            if response.status_code in _REFUSALS:
                return False
            response.raise_for_status()
            with target.open("wb") as file:
                file.writelines(response.iter_bytes())
    except Exception as error:  # Which HTTP client raises depends on huggingface_hub's version.
        cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        raise CodexlensError("model_unreachable", f"Cannot download {hub_id}: {cause}.") from error
    return True
