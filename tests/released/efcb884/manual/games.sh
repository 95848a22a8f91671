echo '{"game": "slime-trail", "lattice": "hex", "cells": ["B..", ".S.", "#.R"]}' | reductio solve - --line
