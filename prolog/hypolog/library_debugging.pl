:- module(hypolog_library_debugging,
          [ diagnosis/3,                % +Module:Goal, -Report, +Options
            diagnose/2                  % +Module:Goal, +Options
          ]).
:- use_module(library(error), [existence_error/2, must_be/2]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module(debugger).
:- use_module(fault_report).
:- use_module(inquiry).
:- use_module(listings).
:- autoload(oracle, [file_source/2]).
:- autoload(repair, [repair/3]).

/** <module> The debugger at the toplevel
*/

%!  diagnosis(+Goal, -Report, +Options) is det.
%
%   See diagnosis/3 in library(hypolog).

diagnosis(Module:Goal, Report, Options) :-
    must_be(callable, Goal),
    (   predicate_property(Module:Goal, visible)
    ->  true
    ;   functor(Goal, Name, Arity),
        existence_error(procedure, Name/Arity)
    ),
    catch(chosen_oracle(Options, Oracle), input_error(Place, Cause, _),
          throw(error(hypolog(bad_oracle(Place, Cause)), hypolog))),
    new_inquiry(Oracle, Options, Inquiry),
    catch(examine(Module:Goal, Inquiry, Finding), hypolog_no_answer, throw(error(hypolog(no_answer), hypolog))),
    (   Finding = found(_, _),
        option(repair(true), Options, true)
    ->  repair(Finding, Inquiry, Outcome)
    ;   Outcome = untried
    ),
    fault_report(Module:Goal, Finding, Outcome, Bare),
    questions_asked(Inquiry, Questions),
    put_dict(questions, Bare, Questions, Report).

chosen_oracle(Options, Oracle) :-
    (   option(oracle(Given), Options)
    ->  (   Given = module(Module)
        ->  true
        ;   file_source(Given, Source),
            gensym(hypolog_intended_, Module),
            set_module(Module:base(system)),
            load_program(Source, Module, _)
        ),
        Oracle = program(Module)
    ;   Oracle = person
    ).

%!  diagnose(+Goal, +Options) is det.

diagnose(Goal, Options) :-
    diagnosis(Goal, Report, Options),
    get_dict(lines, Report, Lines),
    forall(member(Line, [""|Lines]), writeln(Line)).

:- multifile prolog:error_message//1.

prolog:error_message(hypolog(bad_oracle(place(File, Line, Column, _), Cause))) -->
    [ '~w:~d:~d: ~w'-[File, Line, Column, Cause] ].
prolog:error_message(hypolog(no_answer)) -->
    [ 'The answers ended before the fault was found.' ].
