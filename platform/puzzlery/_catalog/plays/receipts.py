"""Reading and changing what a receipt says that its play posted."""

import msgspec

from puzzlery._base.wire.completions import BoardResult, SidebarRow
from puzzlery._catalog.plays.completions import Posted, Receipt
from puzzlery._rules.content.champions import CHAMPIONS_SUFFIX
from puzzlery._rules.content.structs import Leaderboard
from puzzlery._rules.evaluation.effects import Posting


def with_post(receipt: Receipt, board_id: int, posting: Posting) -> Receipt:
    board, value, subscore, text, formatted, shown = msgspec.structs.astuple(posting)
    posted = [post for post in receipt.posted if post.board_id != board_id]
    posted.append(Posted(board_id, board.stable_id, value, subscore, text))
    told = receipt.completion
    results = [each for each in told.leaderboards if each.stable_id != board.stable_id]
    sidebar = [each for each in told.sidebar if each.stable_id != board.stable_id]
    if shown:
        results.append(BoardResult(board.stable_id, board.display_name, value, formatted))
        title = board.secondary_name or board.display_name
        sidebar.append(SidebarRow(title, formatted, board.stable_id))
    told = msgspec.structs.replace(told, leaderboards=results, sidebar=sidebar)
    return msgspec.structs.replace(receipt, completion=told, posted=posted)


def without_post(receipt: Receipt, post: Posted) -> Receipt:
    told = receipt.completion
    told = msgspec.structs.replace(
        told,
        leaderboards=[each for each in told.leaderboards if each.stable_id != post.stable_id],
        sidebar=[each for each in told.sidebar if each.stable_id != post.stable_id],
    )
    posted = [each for each in receipt.posted if each.board_id != post.board_id]
    return msgspec.structs.replace(receipt, completion=told, posted=posted)


def post_to(board: Leaderboard, receipt: Receipt) -> Posted | None:
    """What the play posted to this board, or to its champions' board."""
    posted = {post.stable_id: post for post in receipt.posted}
    return posted.get(board.stable_id) or posted.get(board.stable_id + CHAMPIONS_SUFFIX)
