:- module(hypolog_refinement,
          [ empty_draft/2,              % +Language, -Draft
            head_draft/2,               % +Language, -Draft
            refinements/3,              % +Language, +Draft, -Drafts
            refinements/4,              % +Language, +Draft, :Wanted, -Drafts
            draft_body/2,               % +Draft, -Literals
            last_literal/2,             % +Draft, -Literal
            draft_size/2,               % +Draft, -Size
            draft_types/2,              % +Draft, -Types
            draft_variables/2,          % +Draft, -Count
            draft_cost/2,               % +Draft, -Cost
            literal_cost/2,             % +Literal, -Cost
            well_formed/2,              % +Language, +Draft
            is_linked/2,                % +Language, +Draft
            missing_variables/3,        % +Language, +Draft, -Mask
            fresh_scopes/4,             % +Language, +Draft, +Known, -Scopes
            fits/3,                     % +Language, +Draft, +Template
            callable_now/2,             % +Draft, +Template
            enables/2,                  % +Draft, +Template
            barred/2,                   % +Draft, +Literal
            closed/2,                   % +Draft, +Literal
            extend/4,                   % +Draft, +Literal, +Template, -Child
            with_literal/4,             % +Draft, +Literal, +Template, -Child
            body_draft/3,               % +Language, +Body, -Draft
            exclude_literal/3           % +Literal, +Draft0, -Draft
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3, reverse/2, same_length/2, select/3]).
:- use_module(language).
:- set_prolog_flag(optimise, true).

/** <module> A refinement operator that meets each clause once

A _draft_ is a clause under construction. Its variables are the integers from
0, those of the head first; a literal is lit(Key, Arguments). In a literal that
may be added, -1, -2, ... stand for new variables (see language.pl).

The children of a draft may be tried in any order. Once a child is done, its
literal is _excluded_: no later sibling, and none of their descendants, may
hold it under any renaming. Two paths to one clause part at some draft, and the
later path would hold the literal that the earlier one took there. So each
clause is met once, up to renaming and reordering, with no table of the clauses
seen.

    draft(Types, Steps, Excluded, Closed, Mentioned, Bound, Cost)

  - Types has a type for each variable.
  - Steps is the body, last literal first, as step(Literal, ExcludedThen).
  - Excluded holds the literals excluded since the last step.
  - Closed holds Count-Literal for each literal with new variables that was
    ever excluded, when the draft had Count variables.
  - Mentioned and Bound are bit sets of head variables: those in the body, and
    those that may be passed as input.
*/

:- meta_predicate refinements(+, +, 1, -).

%!  empty_draft(+Language, -Draft) is det.
%
%   Draft is the head alone.

empty_draft(Language, draft(Types, [], [], [], 0, Inputs, Cost)) :-
    get_dict(head_types, Language, Types),
    get_dict(head_inputs, Language, Inputs),
    literal_cost(lit(head, Types), Cost).

%!  head_draft(+Language, -Draft) is nondet.
%
%   Draft is the head alone, with each choice of constants in it.

head_draft(Language, Draft) :-
    empty_draft(Language, Empty),
    get_dict(head_constants, Language, Choices),
    with_constants(Choices, Empty, Draft).

with_constants([], Draft, Draft).
with_constants([Literals|Choices], Draft0, Draft) :-
    member(Literal, Literals),
    (   Literal = lit(_, Variables)
    ->  variable_mask(Variables, Heads),
        extend(Draft0, Literal, template([], Heads, 0, true), Draft1)
    ;   Draft1 = Draft0
    ),
    with_constants(Choices, Draft1, Draft).

%!  refinements(+Language, +Draft, -Drafts) is det.
%
%   Drafts are the children of Draft. Their descendants are all the clauses of
%   Language that extend Draft, each once, and some drafts that are not
%   well_formed/2 yet.
%
%   ```
%   ?- new_language(relation(t, [a], [in]), [relation(p, [a,a], any, table)], [], L),
%      empty_draft(L, Top), refinements(L, Top, Drafts), maplist(draft_body, Drafts, Bodies).
%   Bodies = [[lit(p, [0,0])], [lit(p, [0,1])], [lit(p, [1,0])]].
%   ```

refinements(Language, Draft, Drafts) :-
    refinements(Language, Draft, nonvar, Drafts).

%!  refinements(+Language, +Draft, :Wanted, -Drafts) is det.
%
%   As refinements/3, with only the literals for which call(Wanted, Literal) holds.

refinements(Language, Draft, Wanted, Drafts) :-
    findall(Literal-Template, ( addable(Language, Draft, Literal, Template), once(call(Wanted, Literal)) ), Choices),
    children(Choices, Draft, Drafts).

addable(Language, Draft, Literal, Template) :-
    get_dict(max_body, Language, MaxBody),
    draft_size(Draft, Size),
    Size =< MaxBody,
    fresh_scopes(Language, Draft, 0, Scopes),
    member(scope(Variables, Shelf), Scopes),
    shelf_template(Language, Shelf, Variables, _, Literal, Template),
    fits(Language, Draft, Template),
    callable_now(Draft, Template),
    \+ barred(Draft, Literal),
    \+ closed(Draft, Literal).

%!  barred(+Draft, +Literal) is semidet.
%
%   Literal is in Draft, or was excluded before one of its steps.

barred(draft(_, Steps, _, _, _, _, _), Literal) :-
    member(step(Old, Excluded), Steps),
    memberchk(Literal, [Old|Excluded]),
    !.

children([], _, []).
children([Literal-Template|Choices], Draft0, Children) :-
    (   extend(Draft0, Literal, Template, Child)
    ->  Children = [Child|Rest]
    ;   Children = Rest
    ),
    exclude_literal(Literal, Draft0, Draft),
    children(Choices, Draft, Rest).

%!  draft_body(+Draft, -Literals) is det.
%
%   Literals are in the order in which they were added, which is one in which
%   they can be called.

draft_body(draft(_, Steps, _, _, _, _, _), Literals) :-
    step_literals(Steps, [], Literals).

step_literals([], Literals, Literals).
step_literals([step(Literal, _)|Steps], Later, Literals) :-
    step_literals(Steps, [Literal|Later], Literals).

%!  last_literal(+Draft, -Literal) is semidet.

last_literal(draft(_, [step(Literal, _)|_], _, _, _, _, _), Literal).

%!  draft_size(+Draft, -Size) is det.
%
%   Size counts the atoms of the head and the body.

draft_size(draft(_, _, _, _, _, _, Cost), Size) :-
    Size is Cost >> 16.

%!  draft_types(+Draft, -Types) is det.
%!  draft_variables(+Draft, -Count) is det.

draft_types(draft(Types, _, _, _, _, _, _), Types).

draft_variables(draft(Types, _, _, _, _, _, _), Count) :-
    length(Types, Count).

%!  draft_cost(+Draft, -Cost) is det.
%!  literal_cost(+Literal, -Cost) is det.
%
%   Costs order clauses by size, and those of one size by their number of
%   symbols.

draft_cost(draft(_, _, _, _, _, _, Cost), Cost).

literal_cost(lit(Key, Arguments), Cost) :-
    length(Arguments, Arity),
    ( Key = derived(_, _, Own) -> Cost is Own + Arity ; Cost is 0x10000 + Arity ).

%!  well_formed(+Language, +Draft) is semidet.
%
%   Draft has a body, with the head variables that Language requires, and all
%   its variables are linked to the head.

well_formed(Language, Draft) :-
    missing_variables(Language, Draft, 0),
    draft_size(Draft, Size),
    Size > 1,
    is_linked(Language, Draft).

%!  is_linked(+Language, +Draft) is semidet.

is_linked(Language, Draft) :-
    draft_body(Draft, Literals),
    get_dict(arity, Language, Arity),
    Head is (1 << Arity) - 1,
    all_linked(Literals, Head).

all_linked([], _) :-
    !.
all_linked(Literals, Linked0) :-
    select(lit(_, Arguments), Literals, Rest),
    variable_mask(Arguments, Mask),
    ( Mask /\ Linked0 =\= 0 ; Mask =:= 0 ),
    !,
    Linked is Linked0 \/ Mask,
    all_linked(Rest, Linked).

%!  missing_variables(+Language, +Draft, -Mask) is det.
%
%   Mask is the bit set of required head variables that the body lacks.

missing_variables(Language, draft(_, _, _, _, Mentioned, _, _), Mask) :-
    get_dict(required, Language, Required),
    Mask is Required /\ \Mentioned.

%!  fresh_scopes(+Language, +Draft, +Known, -Scopes) is det.
%
%   The _scope_ of a literal is the ordered set of the draft's variables in it,
%   those of the head aside. Scopes holds scope(Variables, Shelf) for each one
%   with a variable numbered Known or higher, or for all if Known is 0. Shelf
%   names the templates of its literals.

fresh_scopes(Language, draft(Types, _, _, _, _, _, _), Known, Scopes) :-
    language_memo(Language, scopes(Types, Known), Scopes,
                  findall(Scope, fresh_scope(Language, Types, Known, Scope), Scopes)).

fresh_scope(Language, Types, Known, scope(Variables, Shelf)) :-
    get_dict(arity, Language, Arity),
    get_dict(widest, Language, Widest),
    get_dict(max_variables, Language, MaxVariables),
    length(Types, Count),
    between(0, Widest, Width),
    length(Variables, Width),
    ascending(Variables, Arity, Count, Types, ScopeTypes),
    (   Known =:= 0
    ->  true
    ;   append(_, [Last], Variables),
        Last >= Known
    ),
    Room is min(MaxVariables - Count, Widest - Width),
    shelf(Language, ScopeTypes, Room, Shelf).

ascending([], _, _, _, []).
ascending([Variable|Variables], From, Count, Types, [Type|ScopeTypes]) :-
    Last is Count - 1,
    between(From, Last, Variable),
    nth0(Variable, Types, Type),
    Next is Variable + 1,
    ascending(Variables, Next, Count, Types, ScopeTypes).

%!  fits(+Language, +Draft, +Template) is semidet.
%
%   Draft has room for the new variables of Template.

fits(_, _, template([], _, _, _)) :-
    !.
fits(Language, draft(Types0, _, _, _, _, _, _), template(NewTypes, _, _, _)) :-
    append(NewTypes, Types0, Types),
    within_limits(Language, Types).

%!  callable_now(+Draft, +Template) is semidet.
%
%   The head variables that Template takes as input are bound.

callable_now(draft(_, _, _, _, _, Bound, _), template(_, _, Inputs, _)) :-
    Inputs /\ \Bound =:= 0.

%!  enables(+Draft, +Template) is semidet.
%
%   Template binds an output of the head that Draft has not bound.

enables(draft(_, _, _, _, _, Bound, _), template(_, Heads, _, _)) :-
    Heads /\ \Bound =\= 0.

%!  closed(+Draft, +Literal) is semidet.
%
%   Literal is an instance of an excluded literal with new variables.

closed(draft(_, _, _, Closed, _, _, _), lit(Key, Arguments)) :-
    member(Count-lit(Key, Pattern), Closed),
    as_seen_with(Arguments, Count, [], Pattern),
    !.

%   Pattern is how Arguments look to a draft that has Count variables.
as_seen_with([], _, _, []).
as_seen_with([Variable|Variables], Count, New0, [Seen|Pattern]) :-
    (   Variable >= 0,
        Variable < Count
    ->  Seen = Variable,
        New = New0
    ;   new_variable(Variable, New0, New, Seen)
    ),
    as_seen_with(Variables, Count, New, Pattern).

new_variable(Variable, New0, New, Seen) :-
    (   memberchk(Variable-Earlier, New0)
    ->  Seen = Earlier,
        New = New0
    ;   length(New0, Count),
        Seen is -Count - 1,
        New = [Variable-Seen|New0]
    ).

%!  exclude_literal(+Literal, +Draft0, -Draft) is det.
%
%   Draft is Draft0 once its child with Literal is done.

exclude_literal(Literal, draft(Types, Steps, Excluded, Closed0, Mentioned, Bound, Cost),
                draft(Types, Steps, [Literal|Excluded], Closed, Mentioned, Bound, Cost)) :-
    Literal = lit(_, Arguments),
    (   memberchk(-1, Arguments)
    ->  length(Types, Count),
        Closed = [Count-Literal|Closed0]
    ;   Closed = Closed0
    ).

%!  extend(+Draft, +Literal, +Template, -Child) is semidet.
%
%   Child is Draft with Literal, which must be neither excluded nor closed/2.
%   Fails if a renaming of Child holds an excluded literal.

extend(Draft, Literal, Template, Child) :-
    with_literal(Draft, Literal, Template, Child),
    Child = draft(_, Steps, _, _, Mentioned, _, _),
    \+ met_before(Steps, Mentioned).

%!  with_literal(+Draft, +Literal, +Template, -Child) is det.
%
%   As extend/4, whether or not Child has been met.

with_literal(draft(Types0, Steps0, Excluded, Closed, Mentioned0, Bound0, Cost0),
             lit(Key, Pattern), template(NewTypes, Heads, _, _), Child) :-
    length(Types0, Count),
    number_new(Pattern, Count, Arguments),
    append(Types0, NewTypes, Types),
    Literal = lit(Key, Arguments),
    Steps = [step(Literal, Excluded)|Steps0],
    Mentioned is Mentioned0 \/ Heads,
    Bound is Bound0 \/ Heads,
    literal_cost(Literal, Added),
    Cost is Cost0 + Added,
    Child = draft(Types, Steps, [], Closed, Mentioned, Bound, Cost).

%!  body_draft(+Language, +Body, -Draft) is det.
%
%   Draft has the literals of Body, whose variables are numbered in order.

body_draft(Language, Body, Draft) :-
    empty_draft(Language, Empty),
    foldl(add_stated(Language), Body, Empty, Draft).

add_stated(Language, lit(Key, Variables), Draft0, Draft) :-
    draft_variables(Draft0, Known),
    key_name(Key, Name),
    get_dict(relations, Language, Relations),
    same_length(Variables, Types),
    ignore(memberchk(relation(Name, Types, _, _), Relations)),
    findall(Variable-Type, ( nth0(Position, Variables, Variable), Variable >= Known, nth0(Position, Types, Type) ), New),
    sort(1, @<, New, Distinct),
    findall(Type, member(_-Type, Distinct), NewTypes),
    variable_mask(Variables, Mask),
    get_dict(arity, Language, Arity),
    Heads is Mask /\ ((1 << Arity) - 1),
    with_literal(Draft0, lit(Key, Variables), template(NewTypes, Heads, 0, true), Draft).

number_new([], _, []).
number_new([Seen|Pattern], Count, [Variable|Variables]) :-
    (   Seen < 0
    ->  Variable is Count - Seen - 1
    ;   Variable = Seen
    ),
    number_new(Pattern, Count, Variables).

%   Lay the first steps over the body in every way, and look for a literal that
%   was excluded after them. Without a repeated relation there is only the
%   identity, which the caller has seen to.
met_before(Steps, Mentioned) :-
    step_literals(Steps, [], Literals),
    sort(1, @<, Literals, Distinct),
    \+ same_length(Literals, Distinct),
    reverse(Steps, Path),
    overlay(Path, Literals, Mentioned, []).

%   Images holds BodyVariable-PathVariable. Variables in the bit set Heads stay.
overlay([step(lit(Key, Arguments), Excluded)|Path], Literals, Heads, Images0) :-
    (   member(lit(OtherKey, Other), Literals),
        memberchk(lit(OtherKey, _), Excluded),
        pulled_back(Other, Heads, Images0, [], Pattern),
        memberchk(lit(OtherKey, Pattern), Excluded)
    ->  true
    ;   select(lit(Key, Image), Literals, Rest),
        map_onto(Arguments, Image, Heads, Images0, Images),
        overlay(Path, Rest, Heads, Images)
    ).

pulled_back([], _, _, _, []).
pulled_back([Variable|Variables], Heads, Images, New0, [Seen|Pattern]) :-
    (   getbit(Heads, Variable) =:= 1
    ->  Seen = Variable,
        New = New0
    ;   memberchk(Variable-Origin, Images)
    ->  Seen = Origin,
        New = New0
    ;   new_variable(Variable, New0, New, Seen)
    ),
    pulled_back(Variables, Heads, Images, New, Pattern).

map_onto([], [], _, Images, Images).
map_onto([Origin|Origins], [Image|Rest], Heads, Images0, Images) :-
    (   Heads /\ (1 << Origin \/ 1 << Image) =\= 0
    ->  Origin == Image,
        Images1 = Images0
    ;   memberchk(Image-Earlier, Images0)
    ->  Earlier == Origin,
        Images1 = Images0
    ;   \+ memberchk(_-Origin, Images0),
        Images1 = [Image-Origin|Images0]
    ),
    map_onto(Origins, Rest, Heads, Images1, Images).
