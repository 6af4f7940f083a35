:- module(hypolog_repair_variations,
          [ varied_calls/3              % +Calls, +Answers, -Varied
          ]).
:- use_module(library(lists), [append/2, append/3, last/2, member/2, reverse/2, select/4]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- autoload(library(terms), [term_size/2]).

/** <module> Calls that are like those of a run

A variation changes one argument a little, and so is likely to keep the types and
the mode that the program was written for.
*/

most_calls(200).
largest_call(300).

%!  varied_calls(+Calls, +Answers, -Varied) is det.
%
%   Varied has the first two of Calls, a share of the others, and their variations,
%   breadth first. Constants may also come from Answers.

varied_calls(Calls, Answers, Varied) :-
    trie_new(Seen),
    findall(Call, ( member(Call, Calls), trie_insert(Seen, Call) ), Distinct),
    most_calls(Most),
    append(Distinct, Answers, Sources),
    rounds(Distinct, Sources, Seen, Most, Rounds),
    append(Rounds, Varied).

rounds(Latest, First, Seen, Room, Rounds) :-
    (   ( Latest == [] ; Room =< 0 )
    ->  Rounds = []
    ;   Share is max(min(Room, 30), Room // 2),
        spread(Latest, Share, Taken),
        length(Taken, Count),
        Left is Room - Count,
        Rounds = [Taken|More],
        findall(New, ( member(Call, Taken), limit(40, varied_call(Call, First, New)), trie_insert(Seen, New) ), Next),
        rounds(Next, First, Seen, Left, More)
    ).

%   A choice that looks random, and is the same in each run.
spread(Calls, Count, Taken) :-
    (   Calls = [First, Second|Rest]
    ->  map_list_to_pairs(variant_sha1, Rest, Pairs),
        keysort(Pairs, Sorted),
        pairs_values(Sorted, Shuffled),
        findall(Call, limit(Count, member(Call, [First, Second|Shuffled])), Taken)
    ;   Taken = Calls
    ).

varied_call(Call, Others, Varied) :-
    Call =.. [Name|Arguments],
    select(Argument, Arguments, New, NewArguments),
    nonvar(Argument),
    (   varied_term(Argument, New)
    ;   atomic(Argument),
        limit(20, ( member(Other, [Call|Others]), compound(Other), arg(_, Other, New), same_sort(Argument, New) ))
    ;   Arguments = [_, _|_],
        ground(Call),
        last(NewArguments, Last),
        Last == New
    ),
    Varied =.. [Name|NewArguments],
    term_size(Varied, Size),
    largest_call(Largest),
    Size =< Largest.

same_sort(Term, Other) :-
    ( number(Term) -> number(Other) ; atom(Term), atom(Other) ).

varied_term(Number, Varied) :-
    integer(Number),
    (   Varied is Number + 1
    ;   Number > 0,
        ( Varied is Number - 1 ; Varied = 0 ; Varied is Number // 2 )
    ;   Varied is Number + 3
    ).
varied_term(Term, Varied) :-
    compound(Term),
    (   is_list(Term)
    ->  varied_list(Term, Varied)
    ;   Term =.. [Name|Arguments],
        (   member(Varied, Arguments),
            nonvar(Varied),
            ( compound(Varied) ; Arguments = [_] )
        ;   select(Argument, Arguments, New, NewArguments),
            ( ( compound(Argument) ; Arguments = [_] ), New = Term ; varied_term(Argument, New) ),
            Varied =.. [Name|NewArguments]
        )
    ).

varied_list([First|Rest], Varied) :-
    List = [First|Rest],
    (   length(List, Length),
        Length > 12
    ->  between(0, 6, Kept),
        length(Varied, Kept),
        append(Varied, _, List)
    ;   Varied = Rest
    ;   Varied = [First|List]
    ;   reverse(List, Varied)
    ;   append(Rest, [First], Varied)
    ;   append(Varied, [_], List)
    ;   append(List, [First], Varied)
    ;   ( atom(First) -> New = other ; limit(4, varied_term(First, New)) ),
        ( Varied = [New|Rest] ; Varied = [New|List] )
    ).
