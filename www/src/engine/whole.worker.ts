import * as engine from "#engine";
import { serve } from "./serve.ts";

serve(engine);
