:- module(hypolog_bindings,
          [ add_literal/7,              % +Sample, +Arity, +Literal, +Cover, +MaxRows, +Parts0, -Parts
            scope_tuples/4,             % +Scope, +Parts, +MaxRows, -Tuples
            body_cover/4                % +Sample, +Arity, +Body, -Cover
          ]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(sample).
:- set_prolog_flag(optimise, true).

/** <module> The bindings of a clause body, in all examples at once

Body variables that no chain of literals links, except through the head, are
independent. So the bindings are a list of

    part(Variables, Rows)

whose product is the whole table. A row is Objects-Mask: the objects of
sample.pl for the part's variables, and the examples in which the part's
literals hold of them. Masks may omit the examples that the body does not cover.
*/

%!  add_literal(+Sample, +Arity, +Literal, +Cover, +MaxRows, +Parts0, -Parts) is semidet.
%
%   Parts are the bindings, within the examples of Cover, once Literal is added.
%   The part that holds its variables comes first; it has none if they are all
%   among the Arity variables of the head. Fails if that part would need more
%   than MaxRows rows.

add_literal(Sample, Arity, lit(Key, Arguments), Cover, MaxRows, Parts0, [part(Variables, Rows)|Untouched]) :-
    split_parts(Parts0, Arguments, Touched, Untouched),
    product(Touched, MaxRows, part(Old, OldRows)),
    fresh_list(Old, Objects),
    bind_arguments(Arguments, Arity, Old, Objects, [], New, Bound),
    append(Old, New, Variables),
    (   New == []
    ->  findall(Objects-Mask, kept_row(OldRows, Cover, Sample, lit(Key, Bound), Objects, Mask), Rows)
    ;   Limit is MaxRows + 1,
        once(findnsols(Limit, Row, grown_row(OldRows, Cover, Sample, lit(Key, Bound), Objects, Row), Rows)),
        length(Rows, Count),
        Count =< MaxRows
    ).

kept_row(Rows, Cover, Sample, Literal, Objects, Mask) :-
    member(Objects-Before, Rows),
    Before /\ Cover =\= 0,
    holds_in(Sample, Literal, Holds),
    Mask is Before /\ Holds /\ Cover,
    Mask =\= 0.

grown_row(Rows, Cover, Sample, Literal, Objects, Row-Mask) :-
    member(Objects-Before, Rows),
    Wanted is Before /\ Cover,
    Wanted =\= 0,
    answers_in(Sample, Literal, Answers),
    append(Objects, Found, Row),
    member(Found-Holds, Answers),
    Mask is Wanted /\ Holds,
    Mask =\= 0.

bind_arguments([], _, _, _, New, New, []).
bind_arguments([Variable|Variables], Arity, Old, Objects, New0, New, [Object|Bound]) :-
    (   Variable < Arity
    ->  Object = Variable,
        New1 = New0
    ;   object_of(Old, Objects, Variable, Object)
    ->  New1 = New0
    ;   ( memberchk(Variable, New0) -> New1 = New0 ; append(New0, [Variable], New1) ),
        once(nth0(Index, New1, Variable)),
        Object is -Index - 1
    ),
    bind_arguments(Variables, Arity, Old, Objects, New1, New, Bound).

object_of([First|Variables], [Object0|Objects], Variable, Object) :-
    (   First == Variable
    ->  Object = Object0
    ;   object_of(Variables, Objects, Variable, Object)
    ).

fresh_list([], []).
fresh_list([_|Xs], [_|Ys]) :-
    fresh_list(Xs, Ys).

split_parts([], _, [], []).
split_parts([Part|Parts], Wanted, Touched, Untouched) :-
    Part = part(Variables, _),
    (   member(Variable, Variables),
        memberchk(Variable, Wanted)
    ->  Touched = [Part|Touched1],
        split_parts(Parts, Wanted, Touched1, Untouched)
    ;   Variables == []
    ->  split_parts(Parts, Wanted, Touched, Untouched)
    ;   Untouched = [Part|Untouched1],
        split_parts(Parts, Wanted, Touched, Untouched1)
    ).

%   -1 has every bit set.
product([], _, part([], [[]-(-1)])).
product([Part|Parts], MaxRows, Product) :-
    product(Parts, Part, MaxRows, Product).

product([], Product, _, Product).
product([part(Variables2, Rows2)|Parts], part(Variables1, Rows1), MaxRows, Product) :-
    length(Rows1, Count1),
    length(Rows2, Count2),
    Count1 * Count2 =< MaxRows,
    append(Variables1, Variables2, Variables),
    findall(Row, paired_row(Rows1, Rows2, Row), Rows),
    product(Parts, part(Variables, Rows), MaxRows, Product).

paired_row(Rows1, Rows2, Objects-Mask) :-
    member(Objects1-Mask1, Rows1),
    append(Objects1, Objects2, Objects),
    member(Objects2-Mask2, Rows2),
    Mask is Mask1 /\ Mask2,
    Mask =\= 0.

%!  scope_tuples(+Scope, +Parts, +MaxRows, -Tuples) is semidet.
%
%   Tuples are the rows of the bindings, cut down to the variables in the list
%   Scope. Fails if there would be more than MaxRows.

scope_tuples(Scope, Parts, MaxRows, Tuples) :-
    split_parts(Parts, Scope, Touched, _),
    (   Touched = [Part]
    ->  projection(Part, Scope, Tuples)
    ;   narrowed(Touched, Scope, Narrowed),
        product(Narrowed, MaxRows, Product),
        projection(Product, Scope, Tuples)
    ).

narrowed([], _, []).
narrowed([Part|Parts], Scope, [part(Shared, Rows)|Narrowed]) :-
    Part = part(Variables, _),
    findall(Variable, ( member(Variable, Scope), memberchk(Variable, Variables) ), Shared),
    projection(Part, Shared, Rows),
    narrowed(Parts, Scope, Narrowed).

projection(part(Variables, Rows), Scope, Tuples) :-
    (   Variables == Scope
    ->  Tuples = Rows
    ;   fresh_list(Variables, Objects),
        objects_of(Scope, Variables, Objects, Wanted),
        findall(Wanted-Mask, member(Objects-Mask, Rows), Pairs),
        merge_masks(Pairs, Tuples)
    ).

objects_of([], _, _, []).
objects_of([Variable|Scope], Variables, Objects, [Object|Wanted]) :-
    object_of(Variables, Objects, Variable, Object),
    objects_of(Scope, Variables, Objects, Wanted).

%!  body_cover(+Sample, +Arity, +Body, -Cover) is det.
%
%   Cover is the mask of the examples that the clause with the literals Body,
%   called in that order, covers.

body_cover(Sample, Arity, Body, Cover) :-
    sample_examples(Sample, All),
    body_cover(Body, Sample, Arity, [], All, Cover).

body_cover([], _, _, _, Cover, Cover).
body_cover([Literal|Body], Sample, Arity, Parts0, Cover0, Cover) :-
    add_literal(Sample, Arity, Literal, Cover0, 0xffffffff, Parts0, Parts),
    Parts = [part(_, Rows)|_],
    rows_cover(Rows, 0, Cover1),
    body_cover(Body, Sample, Arity, Parts, Cover1, Cover).

rows_cover([], Cover, Cover).
rows_cover([_-Mask|Rows], Cover0, Cover) :-
    Cover1 is Cover0 \/ Mask,
    rows_cover(Rows, Cover1, Cover).
