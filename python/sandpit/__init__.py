"""Deterministic game-AI scenes, their algorithms on NumPy maps, and Gymnasium environments.

X is the column and Y the row, so a point is ``(x, y)`` and an array is indexed ``[y, x]``.
Importing the package registers ``sandpit/Tag-v0`` and the other environments.
"""

from importlib.metadata import version

from ._native import InputError, ScriptError, scene_names, set_threads
from .algorithms import Navmesh, Path, Pathfinder, Plan, Terrain, plan_paths
from .envs import Env, VectorEnv, register_environments
from .lab import Experiment, sweep
from .maps import Link, Map, load_map
from .networks import make_network, network_from_torch, save_network
from .recorder import Recorder
from .scene import Picture, Scene
from .teams import TeamEnv, TeamVectorEnv

__version__ = version("sandpit")
__all__ = [
    "Env",
    "Experiment",
    "InputError",
    "Link",
    "Map",
    "Navmesh",
    "Path",
    "Pathfinder",
    "Picture",
    "Plan",
    "Recorder",
    "Scene",
    "ScriptError",
    "TeamEnv",
    "TeamVectorEnv",
    "Terrain",
    "VectorEnv",
    "load_map",
    "make_network",
    "network_from_torch",
    "plan_paths",
    "save_network",
    "scene_names",
    "set_threads",
    "sweep",
]

register_environments()
