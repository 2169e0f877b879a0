"""The Python client for Skillplane, for an assistant's runtime.

Start at _async_client.py. `Client` runs the same code from a thread that blocks.
"""

from ._async_client import AsyncClient
from ._client import Client
from ._executing.execution import RunningSkill
from ._options import TraceContext
from ._problem import Problem
from ._tools import SkillTool

__all__ = ["AsyncClient", "Client", "Problem", "RunningSkill", "SkillTool", "TraceContext"]
