:- module(hypolog_proof_tree,
          [ proof_tree/2,               % :Goal, -Tree
            proof_tree/3,               % :Goal, -Tree, +Options
            clause_step/4,              % :Goal, :Prover, -Clause, -Premises
            body_step/3,                % :Body, :Prover, -Premises
            program_goal/2              % +Module:Goal, -Definer
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(option), [option/2, option/3]).

/** <module> Proofs as trees

An interpreter that gives Prolog's own answers in Prolog's own order, and says
what each rests on. A tree is

    node(Goal, Clause, Premises)

where Clause is the reference of the clause that proved Goal. Goals share their
variables with the answer. A premise is a tree, or one of

  - builtin(Goal): Prolog or a trusted relation proved Goal.
  - failed(Module:Goal): Goal, a negated goal or a condition, had no proof.
  - passed(Clause, Module:Guard): an earlier clause matched, but did not reach
    its cut, because Guard had no proof.
  - searched(Module:Goal): a built-in such as findall/3 ran goals of the program.

The last three hold copies, made at the time of the call.
*/

:- meta_predicate
    proof_tree(:, -),
    proof_tree(:, -, +),
    clause_step(:, 3, -, -),
    body_step(:, 3, -).

%!  proof_tree(:Goal, -Tree) is nondet.
%!  proof_tree(:Goal, -Tree, +Options) is nondet.
%
%   Tree proves an answer of Goal. If Goal is not a single call of the program,
%   the Clause of the root is `query`. Options:
%
%     - relations(Indicators): look only into these Name/Arity, and trust the
%       rest. By default only Prolog's own predicates and libraries are trusted.
%     - max_depth(Depth): throw proof_too_deep(Goal) for a call below this
%       depth, 1,000,000 by default. bounded_proof/3 bounds the work.
%     - label(Module:Labeller): a node holds, in place of its goal, the Label that
%       call(Labeller, Module:Goal, Label) gives at the time of the call.
%
%       ?- assertz(nat(0)), assertz((nat(s(N)) :- nat(N))), proof_tree(nat(s(0)), Tree).
%       Tree = node(nat(s(0)), <clause>(...), [node(nat(0), <clause>(...), [])]).

proof_tree(Goal, Tree) :-
    proof_tree(Goal, Tree, []).

proof_tree(Qualified, Tree, Options) :-
    strip_module(Qualified, Module, Goal),
    option(max_depth(Depth), Options, 1 000 000),
    ( option(relations(Relations), Options) -> true ; Relations = all ),
    option(label(Labeller), Options, unqualified),
    body_step(Module:Goal, prove(setting(Relations, Labeller), [], Depth), Premises),
    (   program_goal(Module:Goal, _),
        Premises = [node(_, _, _)]
    ->  Premises = [Tree]
    ;   Tree = node(Goal, query, Premises)
    ).

unqualified(_:Goal, Goal).

%   Open holds the answers of tabled relations whose proofs are under way: the
%   table supplies an answer, and any proof of it that is not circular will do.
prove(Setting, Open, Depth, _Caller, Module:Goal, Tree) :-
    Setting = setting(Relations, Labeller),
    Below is Depth - 1,
    (   Relations \== all,
        functor(Goal, Name, Arity),
        \+ memberchk(Name/Arity, Relations)
    ->  Tree = builtin(Goal),
        call(Module:Goal)
    ;   Depth =< 0
    ->  throw(proof_too_deep(Goal))
    ;   call(Labeller, Module:Goal, Label),
        Tree = node(Label, Clause, Premises),
        (   predicate_property(Module:Goal, tabled)
        ->  call(Module:Goal),
            \+ ( member(Earlier, Open), Earlier =@= Goal ),
            once(clause_step(Module:Goal, prove(Setting, [Goal|Open], Below), Clause, Premises))
        ;   clause_step(Module:Goal, prove(Setting, Open, Below), Clause, Premises)
        )
    ).

%!  clause_step(:Goal, :Prover, -Clause, -Premises) is nondet.
%
%   One level of the interpreter: Clause proves Goal from Premises. Each call of
%   the program in its body is left to call(Prover, Clause, Module:Call, Premise).

clause_step(Module:Goal, Prover, Clause, Premises) :-
    Passed = passed([]),
    (   predicate_property(Module:Goal, ssu)
    ->  term_variables(Goal, Fixed)
    ;   Fixed = []
    ),
    prolog_current_choice(Choice),
    clause(Module:Goal, Body, Clause),
    is_most_general_term(Fixed),
    arg(1, Passed, Earlier),
    (   guard(Body, Guard)
    ->  nb_setarg(1, Passed, [passed(Clause, Module:Guard)|Earlier])
    ;   true
    ),
    reverse(Earlier, InOrder),
    append(InOrder, Own, Premises),
    body(Body, Module, in(Clause, Prover), Choice, Own, []).

%   What comes before the first cut of a body.
guard(Body, Guard) :-
    nonvar(Body),
    Body = (First, Rest),
    (   ( Rest == ! ; nonvar(Rest), Rest = (Cut, _), Cut == ! )
    ->  Guard = First
    ;   Guard = (First, More),
        guard(Rest, More)
    ).

%!  body_step(:Body, :Prover, -Premises) is nondet.
%
%   As clause_step/4 for a query, whose Clause is `query`.

body_step(Module:Body, Prover, Premises) :-
    opaque(Body, Module, in(query, Prover), Premises, []).

opaque(Body, Module, In) -->
    { prolog_current_choice(Choice) },
    body(Body, Module, In, Choice).

body(Goal, _, _, _) -->
    { var(Goal) },
    !,
    { throw(error(instantiation_error, _)) }.
body(true, _, _, _) -->
    !.
body(!, _, _, Choice) -->
    !,
    { prolog_cut_to(Choice) }.
body((First, Rest), Module, In, Choice) -->
    !,
    body(First, Module, In, Choice),
    body(Rest, Module, In, Choice).
body((Left ; Right), Module, In, Choice) -->
    !,
    either(Left, Right, Module, In, Choice).
body((If -> Then), Module, In, Choice) -->
    !,
    either((If -> Then), fail, Module, In, Choice).
body((If *-> Then), Module, In, Choice) -->
    !,
    either((If *-> Then), fail, Module, In, Choice).
body(\+ Goal, Module, In, Choice) -->
    !,
    either((Goal -> fail), true, Module, In, Choice).
body(Module:Goal, _, In, Choice) -->
    { atom(Module) },
    !,
    body(Goal, Module, In, Choice).
body(Goal, Module, In, _) -->
    { program_goal(Module:Goal, Definer) },
    !,
    { In = in(Clause, Prover),
      call(Prover, Clause, Definer:Goal, Premise)
    },
    [Premise].
body(Goal, Module, In, _) -->
    { stands_for(Goal, Module, Body) },
    !,
    opaque(Body, Module, In).
body(Goal, Module, In, _) -->
    { predicate_property(Module:Goal, meta_predicate(Modes)),
      Record = premises([]),
      Goal =.. [Name|Arguments],
      Modes =.. [_|ArgumentModes],
      foldl(called_back(back(Module, In, Record)), ArgumentModes, Arguments, Interpreted, []),
      Interpreted \== Arguments
    },
    !,
    { copy_term(Goal, Call),
      Wrapped =.. [Name|Interpreted],
      call(Module:Wrapped),
      arg(1, Record, Reversed),
      reverse(Reversed, Groups)
    },
    foldl(append_premises, Groups),
    [searched(Module:Call)].
body(Goal, Module, _, _) -->
    { call(Module:Goal) },
    [builtin(Goal)].

either(Left, Right, Module, In, Choice) -->
    (   { nonvar(Left), Left = (If -> Then) }
    ->  (   opaque(If, Module, In)
        ->  body(Then, Module, In, Choice)
        ;   failed(Module:If),
            body(Right, Module, In, Choice)
        )
    ;   { nonvar(Left), Left = (If *-> Then) }
    ->  (   opaque(If, Module, In)
        *-> body(Then, Module, In, Choice)
        ;   failed(Module:If),
            body(Right, Module, In, Choice)
        )
    ;   body(Left, Module, In, Choice)
    ;   body(Right, Module, In, Choice)
    ).

failed(Goal) -->
    { copy_term(Goal, Copy) },
    [failed(Copy)].

append_premises(Premises, List, Rest) :-
    append(Premises, Rest, List).

stands_for(not(Goal), _, \+ Goal).
stands_for(once(Goal), _, (Goal -> true)).
stands_for(ignore(Goal), _, (Goal -> true ; true)).
stands_for(phrase(Grammar, List), _, phrase(Grammar, List, [])).
stands_for(phrase(Grammar, List, Rest), Module, Body) :-
    callable(Grammar),
    dcg_translate_rule((phrase --> Grammar), (phrase(List, Rest) :- Plain)),
    Body = Module:Plain.
stands_for(Call, Module, Body) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Arguments]),
    extended(Module:Closure, Arguments, Body).

extended(Closure, Arguments, Module:Goal) :-
    strip_module(Closure, Module, Plain),
    callable(Plain),
    Plain =.. Start,
    append(Start, Arguments, Whole),
    Goal =.. Whole.

%   The goal arguments of a built-in come back to the interpreter. A copy of a
%   closure, as yall makes, has a Record of its own: searched/1 covers for that.
called_back(Back, Mode, Argument, [Interpreted|Rest], Rest) :-
    (   integer(Mode),
        callable(Argument)
    ->  Interpreted = hypolog_proof_tree:back(Back, Argument)
    ;   Mode == ^,
        callable(Argument)
    ->  quantified(Argument, Back, Interpreted)
    ;   Interpreted = Argument
    ).

quantified(Goal, Back, Interpreted) :-
    (   nonvar(Goal),
        Goal = Variable^Inner
    ->  Interpreted = Variable^Rest,
        quantified(Inner, Back, Rest)
    ;   Interpreted = Back^(hypolog_proof_tree:back(Back, Goal))
    ).

:- public back/2, back/3, back/4, back/5, back/6, back/7, back/8, back/9.

back(Back, Goal) :- come_back(Back, Goal, []).
back(Back, Goal, A) :- come_back(Back, Goal, [A]).
back(Back, Goal, A, B) :- come_back(Back, Goal, [A, B]).
back(Back, Goal, A, B, C) :- come_back(Back, Goal, [A, B, C]).
back(Back, Goal, A, B, C, D) :- come_back(Back, Goal, [A, B, C, D]).
back(Back, Goal, A, B, C, D, E) :- come_back(Back, Goal, [A, B, C, D, E]).
back(Back, Goal, A, B, C, D, E, F) :- come_back(Back, Goal, [A, B, C, D, E, F]).
back(Back, Goal, A, B, C, D, E, F, G) :- come_back(Back, Goal, [A, B, C, D, E, F, G]).

come_back(back(Module, In, Record), Closure, Arguments) :-
    extended(Module:Closure, Arguments, Goal),
    opaque(Goal, Module, In, Premises, []),
    arg(1, Record, Earlier),
    setarg(1, Record, [Premises|Earlier]).

%!  program_goal(+Goal, -Definer) is semidet.
%
%   Goal, which has its module, calls a predicate of the user's module Definer,
%   and not one of Prolog or of a library.

program_goal(Module:Goal, Definer) :-
    callable(Goal),
    predicate_property(Module:Goal, implementation_module(Definer)),
    module_property(Definer, class(Class)),
    memberchk(Class, [user, temporary, test]),
    predicate_property(Definer:Goal, defined),
    \+ predicate_property(Definer:Goal, foreign).
