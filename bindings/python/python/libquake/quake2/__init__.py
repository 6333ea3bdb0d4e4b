"""Quake II's maps, pictures, collision and player movement."""

from .collision import Body, CollisionMap, Contents, Places, SurfaceFlags, Traces
from .formats import Brushes, BrushModels, BrushSides, Bsp, TexInfos, Wal, read_pcx, read_wal
from .movement import Flags, MoveType, Outcomes, Physics, Players

__all__ = [
    "Body", "BrushModels", "BrushSides", "Brushes", "Bsp", "CollisionMap", "Contents", "Flags", "MoveType", "Outcomes",
    "Physics", "Places", "Players", "SurfaceFlags", "TexInfos", "Traces", "Wal", "read_pcx", "read_wal",
]  # fmt: skip
