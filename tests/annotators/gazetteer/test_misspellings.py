from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from casflow.annotators.gazetteer.misspellings import NearWords

WORD = st.text("abé", min_size=1, max_size=7)


@given(st.sets(WORD, max_size=60), WORD)
def test_the_index_agrees_with_brute_force(words, word):
    assert NearWords(words).near(word) == sorted(w for w in words if Levenshtein.distance(w, word) == 1)


@given(WORD, st.integers(0, 7), st.integers(0, 1), st.text("abé", max_size=1))
def test_every_single_edit_is_found(word, position, removed, inserted):
    edited = word[:position] + inserted + word[position + removed :]
    assert NearWords([word]).near(edited) == ([] if edited == word else [word])
