:- module(hypolog_candidates,
          [ measure_scope/6,            % +Language, +Sample, +Shelf, +Tuples, +Wanted, -Measures
            true_entries/6              % +Language, +Sample, +Shelf, +Objects, +Example, -Entries
          ]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(language).
:- use_module(memo).
:- use_module(masks).
:- use_module(sample).
:- set_prolog_flag(optimise, true).

/** <module> All the literals of a shelf, tested together

The _signature_ of a tuple of objects lists the entries of a shelf that hold of
it, each with its mask. It is found once, and has nothing for the literals that
are false, so a hundred colours cost no more than the one that a thing has.
*/

%!  measure_scope(+Language, +Sample, +Shelf, +Tuples, +Wanted, -Measures) is det.
%
%   Tuples are the rows of a scope. Wanted is wanted(Entries, Examples, Shunned),
%   three bit sets. Measures has Index-answers(Cover, Rows) for each of Entries
%   that holds in some of Examples and in none of Shunned,
%   by ascending Index: Rows are the Position-Mask pairs that it
%   leaves of Tuples, and Cover is their union.

measure_scope(Language, Sample, Shelf, Tuples, wanted(Entries0, Examples, Shunned), Measures) :-
    sample_memo(Sample, Memo),
    Source = shelf(Language, Sample, Memo, Shelf),
    (   Shunned == 0
    ->  Entries = Entries0,
        Left = Examples
    ;   absent_entries(Tuples, Source, Shunned, Entries0, Entries),
        Left is Examples /\ \Shunned
    ),
    tuple_hits(Tuples, 0, Source, Entries, Left, Hits),
    keysort(Hits, Sorted),
    group_rows(Sorted, Measures).

absent_entries([Objects-Mask0|Tuples], Shelf, Shunned, Entries0, Entries) :-
    Entries0 \== 0,
    !,
    Mask is Mask0 /\ Shunned,
    (   Mask \== 0,
        signature(Shelf, Objects, Entries0, Signature)
    ->  strike_out(Signature, Mask, Entries0, Entries1)
    ;   Entries1 = Entries0
    ),
    absent_entries(Tuples, Shelf, Shunned, Entries1, Entries).
absent_entries(_, _, _, Entries, Entries).

strike_out([], _, Entries, Entries).
strike_out([Index-Holds|Signature], Mask, Entries0, Entries) :-
    (   Entries0 >> Index /\ 1 =:= 1,
        Mask /\ Holds =\= 0
    ->  Entries1 is Entries0 xor (1 << Index)
    ;   Entries1 = Entries0
    ),
    strike_out(Signature, Mask, Entries1, Entries).

tuple_hits([Objects-Mask0|Tuples], Position, Shelf, Entries, Examples, Hits) :-
    Entries \== 0,
    !,
    Mask is Mask0 /\ Examples,
    (   Mask \== 0,
        signature(Shelf, Objects, Entries, Signature)
    ->  hits(Signature, Entries, Mask, Position, Hits, More)
    ;   Hits = More
    ),
    Next is Position + 1,
    tuple_hits(Tuples, Next, Shelf, Entries, Examples, More).
tuple_hits(_, _, _, _, _, []).

hits([], _, _, _, Hits, Hits).
hits([Index-Holds|Signature], Entries, Mask, Position, Hits, Tail) :-
    (   Entries >> Index /\ 1 =:= 1,
        Left is Mask /\ Holds,
        Left \== 0
    ->  Hits = [Index-(Position-Left)|More]
    ;   Hits = More
    ),
    hits(Signature, Entries, Mask, Position, More, Tail).

%   Fails if none of Entries is in it, which is known without fetching it.
signature(shelf(Language, Sample, Memo, Shelf), Objects, Entries, Signature) :-
    (   trie_lookup(Memo, [Shelf|Objects], Present)
    ->  Present /\ Entries =\= 0,
        trie_lookup(Memo, signature(Shelf, Objects), Signature)
    ;   findall(Index-Mask, holding_entry(Language, Sample, Shelf, Objects, Index, Mask), Signature),
        pairs_keys(Signature, Indices),
        variable_mask(Indices, Present),
        remember(Memo, signature(Shelf, Objects), Signature),
        remember(Memo, [Shelf|Objects], Present)
    ).

holding_entry(Language, Sample, Shelf, Objects, Index, Mask) :-
    shelf_template(Language, Shelf, Objects, Index, Literal, _),
    test_in(Sample, Literal, Mask),
    Mask \== 0.

%!  true_entries(+Language, +Sample, +Shelf, +Objects, +Example, -Entries) is det.
%
%   Entries is the bit set of the entries of Shelf that hold of Objects in the
%   example with the index Example.

true_entries(Language, Sample, Shelf, Objects, Example, Entries) :-
    sample_memo(Sample, Memo),
    (   signature(shelf(Language, Sample, Memo, Shelf), Objects, -1, Signature)
    ->  entries_with(Signature, Example, 0, Entries)
    ;   Entries = 0
    ).

entries_with([], _, Entries, Entries).
entries_with([Index-Mask|Signature], Example, Entries0, Entries) :-
    Entries1 is Entries0 \/ getbit(Mask, Example) << Index,
    entries_with(Signature, Example, Entries1, Entries).
