import select

from games.jobs.doorbell import Doorbell


def test_a_report_stands_until_the_next_and_is_not_written_again(tmp_path):
    worker, server = Doorbell(tmp_path), Doorbell(tmp_path)
    worker.report("compiling")
    assert server.statuses() == {"compiling"}
    worker.report("ready")
    assert server.statuses() == {"ready"}
    [file] = tmp_path.iterdir()
    written = file.stat().st_mtime_ns
    worker.report("ready")
    assert file.stat().st_mtime_ns == written


def test_the_file_of_a_worker_that_died_is_cleared(tmp_path):
    (tmp_path / "ready.5000").touch()
    assert (Doorbell(tmp_path).statuses(), list(tmp_path.iterdir())) == (set(), [])


def test_a_ring_reaches_every_worker_and_is_used_up(tmp_path):
    workers = Doorbell(tmp_path), Doorbell(tmp_path)
    for worker in workers:
        worker.report("ready")
    Doorbell(tmp_path).ring()
    for worker in workers:
        assert select.select([worker._bell], [], [], 10)[0]
        worker.wait(10)
        assert not select.select([worker._bell], [], [], 0)[0]
