"""The second pass: everything that is one player's own."""

from collections.abc import Mapping

from puzzlery._features.verify import store
from puzzlery._features.verify.boards import check_entries
from puzzlery._features.verify.contexts import Contexts
from puzzlery._features.verify.findings import Audit
from puzzlery._features.verify.history import UNREADABLE, History, Play
from puzzlery._features.verify.notes import Note, read_note
from puzzlery._features.verify.recognition import Badges, News
from puzzlery._features.verify.records import Records
from puzzlery._features.verify.store import Grouped, Span


async def check_players(history: History, players: Span, notes: Mapping[int, bytes]) -> Audit:
    def grouped(query: str) -> Grouped:
        return Grouped(history.snapshot.rows_in(players, query), "player_id")

    audit = Audit()
    completions, entries = grouped(store.COMPLETIONS), grouped(store.ENTRIES)
    day_bests, stats = grouped(store.DAY_BESTS), grouped(store.PLAYER_STATS)
    held, items = grouped(store.BADGES), grouped(store.NEWS)
    async for player in history.snapshot.rows_in(players, store.PLAYERS):
        id_ = player["id"]
        records, badges = Records(history, player), Badges(history, player)
        news = News(history, player, await items.take(id_))
        contexts = Contexts()
        plays: list[Play] = []
        is_waiting = history.is_waiting(player_id=id_)
        # A nameless player's plays count for the puzzle and the site, but leave it nothing.
        for row in () if player["deleted"] else await completions.take(id_):
            recovered, site = read_note(notes[row["id"]]) if row["id"] in notes else Note()
            try:
                play = await history.play(row)
                play.recover(recovered)
                case = await history.case(play)
                plays.append(play)
                if not row["voided"]:
                    with audit.waiting(is_waiting):
                        streak = news.streak(play) if play.receipt.context else 0
                        contexts.check_play(audit, play, case, records.of(case), streak)
                        news.check_play(audit, play, case, records.of(case))
                    await records.add(play, case)
                    await badges.add(play, case, records.of(case), site)
            except UNREADABLE as error:
                subject = f"play {row['play_id']} in the stats of player {id_}"
                audit.differ("player stats", subject, str(error), "one that reads")
        with audit.waiting(is_waiting):
            records.check(audit, await stats.take(id_))
            badges.check(audit, await held.take(id_))
            news.check_rest(audit)
            own_entries, own_bests = await entries.take(id_), await day_bests.take(id_)
            check_entries(audit, history.boards, player, plays, own_entries, own_bests)
    return audit
