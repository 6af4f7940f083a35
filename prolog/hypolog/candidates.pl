:- module(hypolog_candidates,
          [ measure_scope/6,            % +Language, +Sample, +Shelf, +Tuples, +Wanted, -Measures
            true_entries/6              % +Language, +Sample, +Shelf, +Objects, +Example, -Entries
          ]).
:- use_module(language).
:- use_module(memo).
:- use_module(sample).
:- set_prolog_flag(optimise, true).

/** <module> All the literals of a shelf, tested together

The _signature_ of a tuple of objects lists the entries of a shelf that hold of
it, each with its mask. It is found once, and has nothing for the literals that
are false, so a hundred colours cost no more than the one that a thing has.
*/

%!  measure_scope(+Language, +Sample, +Shelf, +Tuples, +Wanted, -Measures) is det.
%
%   Tuples are the rows of a scope. Wanted is wanted(Entries, Examples), two bit
%   sets. Measures has Index-answers(Cover, Rows) for each wanted entry that
%   holds somewhere, by ascending Index: Rows are the Position-Mask pairs that it
%   leaves of Tuples, and Cover is their union.

measure_scope(Language, Sample, Shelf, Tuples, wanted(Entries, Examples), Measures) :-
    sample_memo(Sample, Memo),
    tuple_hits(Tuples, 0, shelf(Language, Sample, Memo, Shelf), Entries, Examples, Hits),
    keysort(Hits, Sorted),
    group_rows(Sorted, Measures).

tuple_hits([], _, _, _, _, []).
tuple_hits([Objects-Mask0|Tuples], Position, Shelf, Entries, Examples, Hits) :-
    Mask is Mask0 /\ Examples,
    (   Mask == 0
    ->  Hits = More
    ;   signature(Shelf, Objects, Signature),
        hits(Signature, Entries, Mask, Position, Hits, More)
    ),
    Next is Position + 1,
    tuple_hits(Tuples, Next, Shelf, Entries, Examples, More).

hits([], _, _, _, Hits, Hits).
hits([Index-Holds|Signature], Entries, Mask, Position, Hits, Tail) :-
    (   Entries >> Index /\ 1 =:= 1,
        Left is Mask /\ Holds,
        Left \== 0
    ->  Hits = [Index-(Position-Left)|More]
    ;   Hits = More
    ),
    hits(Signature, Entries, Mask, Position, More, Tail).

signature(shelf(Language, Sample, Memo, Shelf), Objects, Signature) :-
    (   trie_lookup(Memo, [Shelf|Objects], Signature)
    ->  true
    ;   findall(Index-Mask, holding_entry(Language, Sample, Shelf, Objects, Index, Mask), Signature),
        remember(Memo, [Shelf|Objects], Signature)
    ).

holding_entry(Language, Sample, Shelf, Objects, Index, Mask) :-
    shelf_template(Language, Shelf, Objects, Index, Literal, _),
    holds_in(Sample, Literal, Mask),
    Mask \== 0.

%!  true_entries(+Language, +Sample, +Shelf, +Objects, +Example, -Entries) is det.
%
%   Entries is the bit set of the entries of Shelf that hold of Objects in the
%   example with the index Example.

true_entries(Language, Sample, Shelf, Objects, Example, Entries) :-
    sample_memo(Sample, Memo),
    signature(shelf(Language, Sample, Memo, Shelf), Objects, Signature),
    entries_with(Signature, Example, 0, Entries).

entries_with([], _, Entries, Entries).
entries_with([Index-Mask|Signature], Example, Entries0, Entries) :-
    Entries1 is Entries0 \/ getbit(Mask, Example) << Index,
    entries_with(Signature, Example, Entries1, Entries).
