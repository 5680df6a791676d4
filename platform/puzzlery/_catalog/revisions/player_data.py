"""A designer's part in the content's history."""

from puzzlery._base.player_data import PlayerData, queries, statements

DATA = PlayerData(
    tables=("revisions", "deploys", "planned_deploy"),
    # These keep their author as of then, since the git history is made from them and never changes.
    merge=statements(),
    erase=statements(),
    export=queries(
        revisions="""
            select id, message, created_at as "createdAt" from revisions
            where author_id = $1 order by id
        """,
        deploys="""
            select revision_id as revision, kind, message, created_at as "createdAt" from deploys
            where author_id = $1
            union all
            select revision_id, 'planned', message, null from planned_deploy where author_id = $1
            order by "createdAt"
        """,
    ),
)
