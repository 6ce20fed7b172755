import pytest

from ur_pi.drivers.boot import BOOT_CONFIG, boot_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
def test_config_txt_is_read_however_its_comments_were_saved(tmp_path, encoding):
    path = tmp_path / BOOT_CONFIG.lstrip("/")
    path.parent.mkdir(parents=True)
    path.write_bytes("dtparam=spi=on # für die LEDs\r\n#dtparam=spi=off\r\n".encode(encoding))
    assert boot_settings(tmp_path, [])["spi"] == "on"
