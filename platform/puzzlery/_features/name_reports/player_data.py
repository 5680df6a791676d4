"""The names that a player has reported, and the reports of their own name."""

from puzzlery._base.player_data import PlayerData, queries, statements

DATA = PlayerData(
    tables=("name_reports",),
    merge=statements(
        """
        insert into name_reports (reported_at, reporter_id, subject_id, kind, name_hash, closed)
        select reported_at, $2::integer, subject_id, kind, name_hash, closed from name_reports
        where reporter_id = $1 and (kind, subject_id) <> ('player', $2)
        on conflict do nothing
        """
    ),
    erase=statements(
        "delete from name_reports where reporter_id = $1",
        "delete from name_reports where kind = 'player' and subject_id = $1",
    ),
    export=queries(
        reports="""
            select kind, subject_id as id, reported_at as "reportedAt" from name_reports
            where reporter_id = $1 order by reported_at
        """
    ),
)
