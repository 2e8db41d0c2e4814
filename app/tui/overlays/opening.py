"""Which overlay answers a message. The screen imports this on first use, as first paint needs none."""

from codexlens.app.tui.messages import AskForText, AskYesOrNo, OfferChoices, Peek
from codexlens.app.tui.overlays.base import Overlay
from codexlens.app.tui.overlays.chooser import Chooser
from codexlens.app.tui.overlays.dialogs import Confirm
from codexlens.app.tui.overlays.peek import PeekBox
from codexlens.app.tui.overlays.prompt import Prompt


def overlay_for(message: OfferChoices | AskYesOrNo | AskForText | Peek) -> Overlay:
    match message:
        case OfferChoices():
            return Chooser(message)
        case AskYesOrNo():
            return Confirm(message)
        case AskForText():
            return Prompt(message)
        case Peek():
            return PeekBox(message)
