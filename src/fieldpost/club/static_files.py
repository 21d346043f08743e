"""Where `collectstatic` puts the scripts and styles, each with a compressed copy."""

from pathlib import Path
from typing import Any

from servestatic.storage import CompressedStaticFilesStorage


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        """Only what has changed: another server may be sending the rest at this moment."""
        changed = {name: paths[name] for name in paths if not self._is_compressed(name)}
        return super().post_process(changed, **options)

    def _is_compressed(self, name: str) -> bool:
        # A copy is given the time of its original, to within a float's precision.
        plain, packed = Path(self.path(name)), Path(self.path(f"{name}.gz"))
        return packed.exists() and abs(packed.stat().st_mtime - plain.stat().st_mtime) < 0.001
