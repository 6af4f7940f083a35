:- module(hypolog_collapse_sets,
          [ numbers_bitset/2,           % +Numbers, -Bitset
            bitset_numbers/2,           % +Bitset, -Numbers
            common_numbers/4            % +Numbers, +Domain, -Common, -Count
          ]).
:- set_prolog_flag(optimise, true).
:- autoload(library(ordsets), [ord_intersection/3]).

/** <module> Sets of value numbers, as bitsets and as ordered lists

Wide bitsets are built and taken apart by halves: adding one bit at a time would
copy the whole number for each.
*/

%!  numbers_bitset(+Numbers:list, -Bitset:integer) is det.

numbers_bitset(Numbers, Bitset) :-
    sort(0, @>, Numbers, [Greatest|Others]),
    (   Greatest < 2048
    ->  add_bits([Greatest|Others], 0, Bitset)
    ;   length(Others, Length),
        halves(Length, [Greatest|Others], _, Least, Shifted),
        Bitset is Shifted << Least
    ).

add_bits([], Bitset, Bitset).
add_bits([Number|Numbers], Bitset0, Bitset) :-
    Bitset1 is Bitset0 \/ (1 << Number),
    add_bits(Numbers, Bitset1, Bitset).

%   The first More+1 of the falling numbers, relative to the least of them.
halves(0, [Least|Rest], Rest, Least, 1) :-
    !.
halves(More, Numbers, Rest, Least, Bitset) :-
    First is More >> 1,
    Second is More - First - 1,
    halves(First, Numbers, Middle, Offset, High),
    halves(Second, Middle, Rest, Least, Low),
    Bitset is (High << (Offset - Least)) \/ Low.

%!  bitset_numbers(+Bitset:integer, -Numbers:list) is det.

bitset_numbers(Bitset, Numbers) :-
    bitset_numbers(Bitset, 0, Numbers, []).

bitset_numbers(0, _, Rest, Rest) :-
    !.
bitset_numbers(Bitset, Offset, Numbers, Rest) :-
    (   msb(Bitset) < 56
    ->  Number is Offset + lsb(Bitset),
        Numbers = [Number|More],
        Others is Bitset /\ (Bitset - 1),
        bitset_numbers(Others, Offset, More, Rest)
    ;   Half is msb(Bitset) >> 1,
        Low is Bitset /\ ((1 << Half) - 1),
        High is Bitset >> Half,
        Middle is Offset + Half,
        bitset_numbers(Low, Offset, Numbers, More),
        bitset_numbers(High, Middle, More, Rest)
    ).

%!  common_numbers(+Numbers:list, +Domain, -Common:list, -Count) is det.
%
%   Common are those of the ordered Numbers that are in Domain, a bitset or an ordered list.

common_numbers(Numbers, Domain, Common, Count) :-
    (   integer(Domain)
    ->  in_bitset(Numbers, Domain, Common)
    ;   ord_intersection(Numbers, Domain, Common)
    ),
    length(Common, Count).

in_bitset([], _, []).
in_bitset([Number|Numbers], Bitset, Common) :-
    (   getbit(Bitset, Number) =:= 1
    ->  Common = [Number|More]
    ;   Common = More
    ),
    in_bitset(Numbers, Bitset, More).
