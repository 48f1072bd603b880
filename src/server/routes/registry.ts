import type { Route } from '../route.ts';
import { agentRoutes } from './agents.ts';
import { documentRoutes } from './documents.ts';
import { programRoutes } from './programs.ts';
import { progressRoutes } from './progress.ts';
import { reviewRoutes } from './review.ts';

const DESCRIBED = [...documentRoutes, ...reviewRoutes, ...agentRoutes];

export const ROUTES: Route[] = [...DESCRIBED, ...programRoutes(DESCRIBED), ...progressRoutes];
