"""The client's calls for personal words, and for reviewing word lists."""

from types import NoneType

from puzzlery._base.wire import words
from puzzlery.client._transport import Calls, segment


class WordCalls(Calls):
    def my_words(self) -> list[words.PersonalWord]:
        return self._call("GET", "/me/words", words.PersonalWords).words

    def add_my_word(self, word_list: str, word: str) -> words.PersonalWord:
        path = f"/me/words/{segment(word_list)}/{segment(word)}"
        return self._call("PUT", path, words.PersonalWord)

    def remove_my_word(self, word_list: str, word: str) -> None:
        self._call("DELETE", f"/me/words/{segment(word_list)}/{segment(word)}", NoneType)

    def word_reports(
        self, word_list: str | None = None, *, limit: int | None = None
    ) -> words.ReviewedWords:
        """For designers: refused words that await a decision, most reported first."""
        query = {"list": word_list, "limit": limit}
        return self._call("GET", "/admin/words/reports", words.ReviewedWords, query=query)

    def search_words(
        self, word_list: str, search: str, *, limit: int | None = None
    ) -> words.ReviewedWords:
        """For designers: the listed or decided words that hold these letters."""
        path, query = f"/admin/words/{segment(word_list)}", {"search": search, "limit": limit}
        return self._call("GET", path, words.ReviewedWords, query=query)

    def decide_word(
        self, word_list: str, word: str, decision: words.Decision | None
    ) -> words.ReviewedWord:
        """For designers. To reject a listed word removes it. None takes a decision back."""
        path = f"/admin/words/{segment(word_list)}/{segment(word)}"
        return self._call("PUT", path, words.ReviewedWord, body=words.Verdict(decision))

    def export_words(self) -> bytes:
        """For designers: reports and decisions, as a CSV file's bytes."""
        return self._call("GET", "/admin/words.csv", bytes)

    def import_words(
        self, file: bytes | str, *, encoding: str | None = None
    ) -> words.ImportedDecisions:
        """For designers. `file` is what the CSV file holds, not its path."""
        body, query = file.encode() if isinstance(file, str) else file, {"encoding": encoding}
        return self._call(
            "POST", "/admin/words.csv", words.ImportedDecisions, query=query, body=body
        )
