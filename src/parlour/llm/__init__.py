"""A language model in any seat, behind any OpenAI-compatible endpoint."""

from parlour.llm.caller import BadReply, Caller, Unavailable
from parlour.llm.calls import Call, Message
from parlour.llm.model import Model, read_models
from parlour.llm.seat import ModelBot

__all__ = [
    "BadReply",
    "Call",
    "Caller",
    "Message",
    "Model",
    "ModelBot",
    "Unavailable",
    "read_models",
]
