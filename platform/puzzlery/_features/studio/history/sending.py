"""A program that pushes the repository named by its argument to the remote on its input.

It prints why it failed in words of its own, since a library's may repeat the remote's secret.
"""

import sys
from typing import Any

from dulwich.client import HTTPUnauthorized, get_transport_and_path
from dulwich.errors import NotGitRepository
from dulwich.objects import ZERO_SHA, ObjectID
from dulwich.refs import Ref
from dulwich.repo import Repo

from puzzlery._features.studio.history.repository import PRODUCTION, STAGING


class _DivergedError(Exception):
    pass


def _send(repo: Repo, remote: str) -> str | None:
    ours = {branch: repo.refs[branch] for branch in (STAGING, PRODUCTION)}

    def fast_forward(theirs: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
        for branch, tip in ours.items():
            old = theirs.get(branch, ZERO_SHA)
            if old != ZERO_SHA and all(step.commit.id != old for step in repo.get_walker([tip])):
                raise _DivergedError(branch.decode().rpartition("/")[2])
        return ours

    client, path = get_transport_and_path(remote, config=repo.get_config_stack())
    # dulwich's own annotations of this pair disagree.
    pack: Any = repo.generate_pack_data
    result = client.send_pack(path.encode(), fast_forward, pack)
    if any((result.ref_status or {}).values()):
        return "The remote refused to move a branch. Is staging or production protected there?"
    return None


def _fault_of_push(folder: str, remote: str) -> str | None:
    try:
        with Repo(folder) as repo:
            return _send(repo, remote)
    except _DivergedError as branch:
        return f"The remote's {branch} branch has commits that are not this site's. Rename it."
    except HTTPUnauthorized:
        return "The remote refused the credentials."
    except NotGitRepository:
        return "There is no git repository at the remote's address."
    except Exception as error:
        return f"The remote could not be reached, or refused the push ({type(error).__name__})."


if __name__ == "__main__":
    fault = _fault_of_push(sys.argv[1], sys.stdin.read())
    sys.stdout.write(fault or "")
    sys.exit(1 if fault else 0)
