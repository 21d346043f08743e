import gzip
import os

from django.core.management import call_command


def test_a_start_compresses_again_only_what_has_changed(settings, tmp_path):
    source, settings.STATIC_ROOT = tmp_path / "source", tmp_path / "static"
    settings.STATICFILES_DIRS = [source]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    source.mkdir()
    for name in ("same.js", "changed.js"):
        (source / name).write_text("old();" * 200)
    call_command("collectstatic", interactive=False, verbosity=0)

    same = settings.STATIC_ROOT / "same.js.gz"
    written = same.stat().st_ctime_ns
    (source / "changed.js").write_text("new();" * 200)
    os.utime(settings.STATIC_ROOT / "changed.js", (0, 0))
    call_command("collectstatic", interactive=False, verbosity=0)
    assert same.stat().st_ctime_ns == written
    assert gzip.decompress(same.with_name("changed.js.gz").read_bytes()) == b"new();" * 200
