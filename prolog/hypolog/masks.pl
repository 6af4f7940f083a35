:- module(hypolog_masks,
          [ bit/2,                      % +Mask, -Index
            touches_all/2,              % +Sets, +Mask
            count_bindings/3,           % +Pairs, +Examples, -Count
            group_rows/2,               % +Pairs, -Groups
            merge_masks/2               % +Pairs, -Merged
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Sets as unbounded integers, and lists of Key-Mask pairs
*/

%!  bit(+Mask, -Index) is multi.
%
%   Index is that of a bit of Mask, which is not 0.

bit(Mask, Index) :-
    Lowest is lsb(Mask),
    (   Index = Lowest
    ;   Rest is Mask /\ (Mask - 1),
        Rest =\= 0,
        bit(Rest, Index)
    ).

%!  touches_all(+Sets, +Mask) is semidet.
%
%   Mask meets each bit set of Sets.

touches_all([], _).
touches_all([Set|Sets], Mask) :-
    Set /\ Mask =\= 0,
    touches_all(Sets, Mask).

%!  count_bindings(+Pairs, +Examples, -Count) is det.
%
%   Count adds up, over the Key-Mask Pairs, the examples of the mask Examples.

count_bindings(Pairs, Examples, Count) :-
    count_bindings(Pairs, Examples, 0, Count).

count_bindings([], _, Count, Count).
count_bindings([_-Mask|Pairs], Examples, Count0, Count) :-
    Count1 is Count0 + popcount(Mask /\ Examples),
    count_bindings(Pairs, Examples, Count1, Count).

%!  group_rows(+Pairs, -Groups) is det.
%
%   Groups has Key-answers(Union, Rows) for each run of Key-Row pairs, where a
%   row is Label-Mask and Union joins the masks.

group_rows([], []).
group_rows([Key-Row|Pairs], [Key-answers(Union, [Row|Rows])|Groups]) :-
    Row = _-Mask,
    same_key(Pairs, Key, Mask, Union, Rows, Rest),
    group_rows(Rest, Groups).

same_key([Key-Row|Pairs], Key, Union0, Union, [Row|Rows], Rest) :-
    !,
    Row = _-Mask,
    Union1 is Union0 \/ Mask,
    same_key(Pairs, Key, Union1, Union, Rows, Rest).
same_key(Rest, _, Union, Union, [], Rest).

%!  merge_masks(+Pairs, -Merged) is det.
%
%   Merged has one Key-Mask pair for each key of Pairs, with the union of its
%   masks, in standard order.

merge_masks(Pairs, Merged) :-
    keysort(Pairs, Sorted),
    (   Sorted = [Key-Mask|Rest]
    ->  merge_runs(Rest, Key, Mask, Merged)
    ;   Merged = []
    ).

merge_runs([], Key, Mask, [Key-Mask]).
merge_runs([Next-More|Pairs], Key, Mask, Merged) :-
    (   Next == Key
    ->  Union is Mask \/ More,
        merge_runs(Pairs, Key, Union, Merged)
    ;   Merged = [Key-Mask|Rest],
        merge_runs(Pairs, Next, More, Rest)
    ).
