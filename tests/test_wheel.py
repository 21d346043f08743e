"""What is installed must run without the checkout."""

import re
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions, requires
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "fieldpost"


def test_the_wheel_holds_every_map_template_script_and_style(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    files = (path for path in PACKAGE.rglob("*") if "__pycache__" not in path.parts)
    assert packed == {str(path.relative_to(PACKAGE.parent)) for path in files if path.is_file()}
    assert "fieldpost/atlas/maps/revised.json" in packed


def name_in(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_the_package_imports_nothing_that_only_developers_have():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    installed = {name_in(one) for one in project["dependencies"]}
    brought = (one for name in installed for one in requires(name) or () if ";" not in one)
    installed = installed | {name_in(one) for one in brought}
    providers = packages_distributions()
    modules = set()
    for path in PACKAGE.rglob("*.py"):
        code = re.sub(r"(?m)^if TYPE_CHECKING:\n(?:(?: .*)?\n)*", "", path.read_text())
        modules.update(
            re.findall(r"(?m)^ *(?:from (\w+)[\w.]* import |import (\w+)[\w. ]*$)", code)
        )
    foreign = {"".join(found) for found in modules} - sys.stdlib_module_names - {"fieldpost"}
    assert "django" in foreign
    assert {m for m in foreign if installed.isdisjoint(map(name_in, providers.get(m, ())))} == set()
