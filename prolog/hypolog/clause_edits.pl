:- module(hypolog_clause_edits,
          [ edit_vocabulary/3,          % +Clauses, +Goals, -Vocabulary
            edited/4,                   % ?Reach, +Vocabulary, +Clause, -Edited
            generalised_fact/2          % +Atom, -Fact
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, select/3, select/4]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(clause_forms).

/** <module> The clauses near a clause

An edit is a step up or down the refinement graph, or one of each: a literal or a
term is given up, and another is put in. Edits of _reach_

  - 1 drop, move or negate a goal, add a cut, or change one symbol or variable
  - 2 add a goal, bind a variable, or put a term inside another
  - 3 replace a goal

Clauses are terms as they were read, so a grammar rule stays one. The new parts come
from a vocabulary: a dict of the program's own `relations`, `nonterminals`,
`constructors` and `constants`.
*/

most_symbols(40).
most_literals(20 000).

family([<, =<, >, >=, =:=, =\=]).
family([=, \=, ==, \==, @<, @=<, @>, @>=]).
family([is, =]).
family([+, -, *, //, /, mod, max, min]).

%!  edit_vocabulary(+Clauses, +Goals, -Vocabulary) is det.
%
%   Only so many symbols are taken: those of Goals and of the first Clauses.

edit_vocabulary(Clauses, Goals, Vocabulary) :-
    Vocabulary = vocabulary{relations: Relations, nonterminals: Nonterminals,
                            constructors: Constructors, constants: Constants},
    first_symbols(Symbol, ( used_goal(Clauses, plain, Goal), relation(Goal, Symbol) ), Relations),
    first_symbols(Symbol, ( used_goal(Clauses, grammar, Goal), relation(Goal, Symbol) ), Nonterminals),
    findall(Goal, used_goal(Clauses, _, Goal), Used),
    append(Goals, Used, All),
    first_symbols(Name/Arity,
                  ( data(All, Term), compound(Term), compound_name_arity(Term, Name, Arity), Arity =< 4 ),
                  Constructors),
    first_symbols(Term,
                  (   member(Term, [[], 0, 1])
                  ;   limit(10, ( data(Goals, Term), atom(Term) ))
                  ;   data(Used, Term),
                      atomic(Term)
                  ),
                  Constants).

first_symbols(Template, Goal, Symbols) :-
    findall(Template, limit(10 000, Goal), Repeated),
    list_to_set(Repeated, Distinct),
    most_symbols(Most),
    findall(Symbol, limit(Most, member(Symbol, Distinct)), Symbols).

used_goal(Clauses, Kind, Goal) :-
    member(Clause, Clauses),
    clause_parts(Clause, Neck, Head, Body),
    ( Neck == (-->) -> Kind = grammar ; Kind = plain ),
    (   Goal = Head
    ;   in_goal(kept(Goal), Body, _)
    ).

kept(Goal, Goal, Goal).

relation(Goal, Name/Arity) :-
    callable(Goal),
    Goal \= [_|_],
    functor(Goal, Name, Arity, _),
    Name \== !,
    \+ predicate_property(user:Goal, meta_predicate(_)),
    Arity =< 6.

data(Goals, Term) :-
    member(Goal, Goals),
    (   is_list(Goal)
    ->  sub_term(Term, Goal)
    ;   compound(Goal),
        arg(_, Goal, Argument),
        sub_term(Term, Argument)
    ).

%!  edited(?Reach, +Vocabulary, +Clause, -Edited) is nondet.
%
%   Edited shares its variables with Clause, and may bind them.

edited(Reach, Vocabulary, Clause, Edited) :-
    clause_parts(Clause, Neck, Head, Body),
    term_variables(Clause, Variables),
    ( Neck == (-->) -> Key = nonterminals ; Key = relations ),
    get_dict(Key, Vocabulary, Callable),
    put_dict(Vocabulary, scope{variables: Variables, callable: Callable, neck: Neck}, Scope),
    edit(Reach, Scope, [Head|Body], [NewHead|NewBody]),
    clause_parts(Edited, Neck, NewHead, NewBody).

edit(1, _, [Head|Body], [Head|Edited]) :-
    in_body(rearranged, Body, Edited).
edit(1, Scope, Atoms, Edited) :-
    in_atoms(other_term(Scope), Atoms, Edited).
edit(1, _, [Head|Body], [Edited|Body]) :-
    swapped(Head, Edited).
edit(1, Scope, [Head|Body], [Head|Edited]) :-
    in_goal(renamed_or_swapped(Scope), Body, Edited).
edit(2, Scope, [Head|Body], [Head|Edited]) :-
    new_goal(test, Scope, Goal),
    in_body(inserted(Goal), Body, Edited).
edit(2, Scope, Atoms, Edited) :-
    in_atoms(enclosed(Scope), Atoms, Edited).
edit(2, Scope, Atoms, Atoms) :-
    get_dict(variables, Scope, Variables),
    append(_, [Variable|Later], Variables),
    ( member(Variable, Later) ; constant(Scope, Variable) ; constructor(Scope, Variable) ).
edit(2, Scope, [Head|Body], [Head|Edited]) :-
    new_goal(call, Scope, Goal),
    in_body(inserted(Goal), Body, Edited).
edit(3, Scope, [Head|Body], [Head|Edited]) :-
    new_goal(_, Scope, Goal),
    in_goal(replaced_by(Goal), Body, Edited).

inserted(Goal, Goals, Longer) :-
    select(Goal, Longer, Goals).

replaced_by(Goal, _, Goal).

in_atoms(Edit, [Head|Body], [Edited|Body]) :-
    in_arguments(Edit, Head, Edited).
in_atoms(Edit, [Head|Body], [Head|Edited]) :-
    in_goal(in_arguments(Edit), Body, Edited).

%   Edit changes the list of goals of the body, or of a conjunction inside it.
in_body(Edit, Goals, Edited) :-
    (   call(Edit, Goals, Edited)
    ;   select(Goal, Goals, NewGoal, Edited),
        inner_goal(Goal, Inner, NewInner, NewGoal),
        conjuncts(Inner, InnerGoals),
        in_body(Edit, InnerGoals, NewGoals),
        conjunction(NewGoals, NewInner)
    ).

in_goal(Edit, Goals, Edited) :-
    in_body(one_goal(Edit), Goals, Edited).

one_goal(Edit, Goals, Edited) :-
    select(Goal, Goals, NewGoal, Edited),
    nonvar(Goal),
    \+ is_control(Goal),
    call(Edit, Goal, NewGoal).

in_term(Edit, Term, Edited) :-
    ( call(Edit, Term, Edited) ; in_arguments(Edit, Term, Edited) ).

in_arguments(Edit, Term, Edited) :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    select(Argument, Arguments, New, NewArguments),
    in_term(Edit, Argument, New),
    compound_name_arguments(Edited, Name, NewArguments).

is_control(Goal) :-
    memberchk(Goal, [(_ ; _), (_ -> _), (_ *-> _), \+ _, {_}]).

inner_goal(Goal, Inner, NewInner, NewGoal) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, Arguments),
    (   is_control(Goal)
    ->  select(Inner, Arguments, NewInner, NewArguments)
    ;   memberchk(Name, [findall, forall, setof, bagof, aggregate_all, once, not]),
        select(Inner, Arguments, NewInner, NewArguments),
        ( Name == forall ; Arguments = [_] ; Arguments = [_, Second|_], Second == Inner )
    ),
    nonvar(Inner),
    compound_name_arguments(NewGoal, Name, NewArguments).

rearranged(Goals, Edited) :-
    select(Goal, Goals, Others),
    (   Edited = Others
    ;   inserted(Goal, Others, Edited)
    ).
rearranged(Goals, Edited) :-
    select(Goal, Goals, Opposite, Edited),
    nonvar(Goal),
    (   Goal = (\+ Plain)
    ->  Opposite = Plain
    ;   Goal = (If -> Then ; Else)
    ->  Opposite = (If -> Else ; Then)
    ;   Goal \== !,
        Opposite = (\+ Goal)
    ).
rearranged(Goals, Edited) :-
    inserted(!, Goals, Edited).

renamed_or_swapped(Scope, Goal, Edited) :-
    get_dict(callable, Scope, Symbols),
    ( renamed(Symbols, Goal, Edited) ; swapped(Goal, Edited) ).

renamed(Symbols, Term, Edited) :-
    callable(Term),
    Term =.. [Name|Arguments],
    length(Arguments, Arity),
    (   Arity == 2,
        once(( family(Any), memberchk(Name, Any) ))
    ->  family(Family),
        memberchk(Name, Family),
        member(Other, Family)
    ;   member(Other/Arity, Symbols)
    ),
    Other \== Name,
    Edited =.. [Other|Arguments].

swapped(Term, Edited) :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    append(Before, [First|Rest], Arguments),
    select(Second, Rest, First, NewRest),
    append(Before, [Second|NewRest], NewArguments),
    compound_name_arguments(Edited, Name, NewArguments).

other_term(Scope, Term, Other) :-
    (   variable(Scope, Other)
    ;   true
    ;   constant(Scope, Other)
    ;   number(Term),
        ( Other is Term + 1 ; Other is Term - 1 )
    ;   compound(Term),
        get_dict(constructors, Scope, Constructors),
        ( renamed(Constructors, Term, Other) ; swapped(Term, Other) ; arg(_, Term, Other), nonvar(Other) )
    ),
    Other \== Term.

%   Term becomes an argument of a constructor. A variable or a constant may also give way to one.
enclosed(Scope, Term, Larger) :-
    (   constructor(Scope, Larger),
        Larger =.. [_|Arguments],
        (   select(Term, Arguments, Others)
        ;   \+ compound(Term),
            Others = Arguments
        ),
        fill(Others, Scope)
    ;   \+ subsumes_term([_|_], Term),
        member(Larger, [Term + 1, Term - 1, -Term])
    ).

fill([], _).
fill([Argument|Arguments], Scope) :-
    (   variable(Scope, Argument)
    ;   true
    ;   get_dict(constants, Scope, Constants),
        limit(4, member(Argument, Constants))
    ),
    fill(Arguments, Scope).

variable(Scope, Variable) :-
    get_dict(variables, Scope, Variables),
    member(Variable, Variables).

constant(Scope, Constant) :-
    get_dict(constants, Scope, Constants),
    member(Constant, Constants).

constructor(Scope, Term) :-
    get_dict(constructors, Scope, Constructors),
    member(Name/Arity, Constructors),
    Arity =< 3,
    compound_name_arity(Term, Name, Arity).

new_goal(test, Scope, Goal) :-
    built_in_goal(Scope, Plain),
    ( get_dict(neck, Scope, -->) -> Goal = {Plain} ; Goal = Plain ).
new_goal(test, Scope, [Word]) :-
    get_dict(neck, Scope, -->),
    ( constant(Scope, Word) ; variable(Scope, Word) ).
new_goal(call, Scope, Goal) :-
    scope{variables: Variables, callable: Callable} :< Scope,
    length(Variables, Count),
    most_literals(Most),
    member(Name/Arity, Callable),
    (Count + 1) ** Arity =< Most,
    added_literal(Variables, [Name/Arity], Literal),
    ( Goal = Literal ; Goal = (\+ Literal) ).

built_in_goal(Scope, Goal) :-
    variable(Scope, Left),
    (   operand(Scope, Right),
        Right \== Left,
        member(Name, [<, =<, >, >=, \==, =]),
        Goal =.. [Name, Left, Right]
    ;   constant(Scope, Constant),
        \+ number(Constant),
        ( Goal = (Left = Constant) ; Goal = (Left \== Constant) )
    ;   variable(Scope, First),
        First \== Left,
        operand(Scope, Second),
        Second \== Left,
        Second \== 0,
        member(Sum, [First + Second, First - Second, First * Second, First // Second, First mod Second]),
        Goal = (Left is Sum)
    ).

operand(Scope, Operand) :-
    (   variable(Scope, Operand)
    ;   get_dict(constants, Scope, Constants),
        limit(5, ( member(Operand, Constants), number(Operand) ))
    ).

%!  generalised_fact(+Atom, -Fact) is nondet.
%
%   Fact has Atom as an instance. Those with the fewest symbols come first, and
%   Atom itself is the last.

generalised_fact(Atom, Fact) :-
    Atom =.. [Name|Arguments],
    between(0, 4, Symbols),
    foldl(generalised, Arguments, General, Symbols-[], 0-_),
    Fact =.. [Name|General].
generalised_fact(Atom, Atom).

generalised(Term, Variable, Symbols-Seen, Symbols-Seen) :-
    member(Same-Variable, Seen),
    Same == Term.
generalised(Term, Variable, Symbols-Seen, Symbols-[Term-Variable|Seen]).
generalised(Term, General, Symbols0-Seen, State) :-
    nonvar(Term),
    Symbols0 > 0,
    Symbols is Symbols0 - 1,
    Term =.. [Name|Arguments],
    foldl(generalised, Arguments, Parts, Symbols-Seen, State),
    General =.. [Name|Parts].
