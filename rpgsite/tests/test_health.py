def test_healthz_answers_when_the_database_does(client, db):
    assert client.get("/healthz").status_code == 200
