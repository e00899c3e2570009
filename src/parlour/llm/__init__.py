"""A language model in any seat, behind any OpenAI-compatible endpoint."""

from parlour.llm.model import Model, read_models
from parlour.llm.seat import ModelBot

__all__ = ["Model", "ModelBot", "read_models"]
