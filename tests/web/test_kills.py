from web.kills import kill_repeatedly


def test_a_killed_server_loses_nothing_that_it_acknowledged(tmp_path):
    acknowledged, lost = kill_repeatedly(tmp_path, 3)
    assert acknowledged > 0
    assert lost == 0
